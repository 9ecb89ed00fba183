cmake_minimum_required(VERSION 3.16)
project(job C)

find_package(noisefield ${VERSION} EXACT CONFIG REQUIRED)
foreach(kind static shared)
    add_executable(${kind} main.c)
    target_link_libraries(${kind} PRIVATE noisefield::${kind})
endforeach()

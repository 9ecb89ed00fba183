# The example and the tests, run under valgrind. $NOISEFIELD names the command to compare with.
cmake_minimum_required(VERSION 3.16)
project(noisefield_tests C CXX)
enable_testing()

set(CMAKE_C_STANDARD 99)
add_compile_options(-Wall -Wextra -Wpedantic -Werror)
find_package(noisefield CONFIG REQUIRED PATHS "${CMAKE_CURRENT_SOURCE_DIR}/..")
find_package(Threads REQUIRED)
find_program(VALGRIND valgrind REQUIRED)
set(memcheck "${VALGRIND}" --quiet --error-exitcode=1 --leak-check=full)

add_subdirectory(../example example)
add_test(NAME example COMMAND ${memcheck} $<TARGET_FILE:islands>)

add_executable(refusals refusals.c)
target_link_libraries(refusals PRIVATE noisefield::shared Threads::Threads)
add_test(NAME refusals COMMAND ${memcheck} $<TARGET_FILE:refusals>)

add_executable(fields fields.cpp)
target_link_libraries(fields PRIVATE noisefield::shared)
add_test(NAME fields COMMAND ${memcheck} $<TARGET_FILE:fields>)

add_executable(projects projects.c)
target_link_libraries(projects PRIVATE noisefield::shared)
add_test(NAME projects COMMAND ${memcheck} "--suppressions=${CMAKE_CURRENT_SOURCE_DIR}/caches.supp"
    $<TARGET_FILE:projects>)

# Not under valgrind, which would hide the processor's widest instructions.
foreach(kind static shared)
    add_executable(presets_${kind} presets.c)
    target_link_libraries(presets_${kind} PRIVATE noisefield::${kind})
    add_test(NAME presets_${kind} COMMAND presets_${kind})
endforeach()
add_executable(frozen frozen.c)
target_link_libraries(frozen PRIVATE noisefield::shared)
add_test(NAME frozen COMMAND frozen WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}/../../../frozen")

add_executable(modes modes.c)
target_link_libraries(modes PRIVATE noisefield::shared m)
add_test(NAME modes COMMAND modes)

add_executable(speed ../bench/speed.c)
target_link_libraries(speed PRIVATE noisefield::shared)

add_executable(limits limits.cpp)
target_link_libraries(limits PRIVATE noisefield::shared Threads::Threads)
add_test(NAME limits COMMAND limits)

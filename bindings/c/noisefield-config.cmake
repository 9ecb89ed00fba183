# For `find_package(noisefield CONFIG REQUIRED PATHS <this folder>)`. Defines noisefield::static
# and noisefield::shared. Set NOISEFIELD_LIBRARY_DIR if the libraries are somewhere unusual.

if(TARGET noisefield::static)
    return()
endif()

# The archive has a lib/, and in a checkout they are where cargo puts them.
if(NOISEFIELD_LIBRARY_DIR)
    set(_noisefield_dir "${NOISEFIELD_LIBRARY_DIR}")
elseif(IS_DIRECTORY "${CMAKE_CURRENT_LIST_DIR}/lib")
    set(_noisefield_dir "${CMAKE_CURRENT_LIST_DIR}/lib")
else()
    set(_noisefield_dir "${CMAKE_CURRENT_LIST_DIR}/../../target/release")
endif()
get_filename_component(_noisefield_dir "${_noisefield_dir}" ABSOLUTE)
set(_noisefield_static
    "${_noisefield_dir}/${CMAKE_STATIC_LIBRARY_PREFIX}noisefield_c${CMAKE_STATIC_LIBRARY_SUFFIX}")
if(NOT EXISTS "${_noisefield_static}")
    set(noisefield_FOUND FALSE)
    set(noisefield_NOT_FOUND_MESSAGE "There is no ${_noisefield_static}. "
        "Run `cargo build --release -p noisefield-c`, or set NOISEFIELD_LIBRARY_DIR.")
    return()
endif()

add_library(noisefield::static STATIC IMPORTED)
add_library(noisefield::shared SHARED IMPORTED)
set_target_properties(noisefield::static noisefield::shared PROPERTIES
    INTERFACE_INCLUDE_DIRECTORIES "${CMAKE_CURRENT_LIST_DIR}/include")
set_target_properties(noisefield::static PROPERTIES IMPORTED_LOCATION "${_noisefield_static}")
set_target_properties(noisefield::shared PROPERTIES IMPORTED_NO_SONAME TRUE)

# The static library needs the system libraries that Rust's own does.
if(WIN32)
    set_target_properties(noisefield::shared PROPERTIES
        IMPORTED_LOCATION "${_noisefield_dir}/noisefield_c.dll"
        IMPORTED_IMPLIB "${_noisefield_dir}/noisefield_c.dll.lib")
    target_link_libraries(noisefield::static INTERFACE ntdll userenv ws2_32 dbghelp)
else()
    set_target_properties(noisefield::shared PROPERTIES
        IMPORTED_LOCATION "${_noisefield_dir}/libnoisefield_c${CMAKE_SHARED_LIBRARY_SUFFIX}")
    find_package(Threads REQUIRED)
    target_link_libraries(noisefield::static INTERFACE Threads::Threads m ${CMAKE_DL_LIBS})
endif()

# For CMAKE_PROJECT_INCLUDE, with a compiler that has no library to link: what CMake would have found out.
set(CMAKE_CXX_COMPILE_FEATURES cxx_std_20)
set(CMAKE_CXX20_COMPILE_FEATURES cxx_std_20)

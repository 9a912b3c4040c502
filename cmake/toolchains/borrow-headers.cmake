# Lets a cross build use the nlohmann-json of the machine that builds it, which is headers alone.
# Its own package would put all of /usr/include on the path, so the headers get a prefix to themselves.
if(EXISTS /usr/share/cmake/nlohmann_json AND NOT DEFINED nlohmann_json_DIR AND NOT CMAKE_BINARY_DIR MATCHES CMakeFiles)
    set(prefix ${CMAKE_BINARY_DIR}/borrowed)
    file(COPY /usr/include/nlohmann DESTINATION ${prefix}/include)
    file(COPY /usr/share/cmake/nlohmann_json DESTINATION ${prefix}/share/cmake)
    set(nlohmann_json_DIR ${prefix}/share/cmake/nlohmann_json CACHE PATH "The package of nlohmann-json")
endif()

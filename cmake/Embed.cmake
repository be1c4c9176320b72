# parley_embed(LAYER TABLE PATTERN...) puts text files into the binary. The layer can include
# "embedded/TABLE.inc", which has a row {"file name", "text"} for each file that matches.
function(parley_embed layer table)
  file(GLOB files CONFIGURE_DEPENDS ${ARGN})
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${files})
  set(rows "")
  foreach(path IN LISTS files)
    cmake_path(GET path FILENAME name)
    file(READ ${path} text)
    string(APPEND rows "{\"${name}\", R\"embedded(${text})embedded\"},\n")
  endforeach()
  set(view ${PROJECT_BINARY_DIR}/layers/${layer})
  file(CONFIGURE OUTPUT ${view}/embedded/${table}.inc CONTENT "@rows@" @ONLY)
endfunction()

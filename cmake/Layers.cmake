# Most of the time of a build goes to headers and their templates, so the files of one folder are
# compiled as one. Names that are local to a file must therefore differ within a folder.
function(parley_compile_by_folder target)
  set_target_properties(${target} PROPERTIES UNITY_BUILD ${PARLEY_UNITY} UNITY_BUILD_MODE GROUP)
  get_target_property(sources ${target} SOURCES)
  foreach(source IN LISTS sources)
    cmake_path(GET source PARENT_PATH folder)
    cmake_path(RELATIVE_PATH folder BASE_DIRECTORY ${PROJECT_SOURCE_DIR})
    string(MAKE_C_IDENTIFIER ${folder} group)
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
  endforeach()
endfunction()

# parley_layer(NAME SOURCES folder... USES target...) builds the folders as the library parley_NAME.
#
# A layer's include path has links to its own folders and to those of the layers it uses, and
# nothing else, so an include that goes the wrong way does not compile.
function(parley_layer name)
  cmake_parse_arguments(arg "" "" "SOURCES;USES" ${ARGN})
  set(view ${PROJECT_BINARY_DIR}/layers/${name})
  set(sources)
  foreach(folder IN LISTS arg_SOURCES)
    file(GLOB_RECURSE found CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/${folder}/*.cpp)
    list(APPEND sources ${found})
    cmake_path(GET folder PARENT_PATH parent)
    file(MAKE_DIRECTORY ${view}/${parent})
    file(CREATE_LINK ${PROJECT_SOURCE_DIR}/${folder} ${view}/${folder} SYMBOLIC)
  endforeach()

  add_library(parley_${name} STATIC ${sources})
  parley_compile_by_folder(parley_${name})
  target_include_directories(parley_${name} PUBLIC ${view})
  target_link_libraries(parley_${name} PUBLIC ${arg_USES})
  target_compile_options(parley_${name} PUBLIC -Wall -Wextra -Wno-missing-field-initializers
                         -ffunction-sections $<$<BOOL:${PARLEY_WERROR}>:-Werror>)
  # Clang blames us for a deprecated call inside GCC 12's own std::stable_sort.
  target_compile_options(parley_${name} PUBLIC
                         $<$<CXX_COMPILER_ID:Clang>:-Wno-deprecated-declarations>)
endfunction()

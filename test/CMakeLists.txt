find_package(GTest REQUIRED)

# One program for each folder of test/unit, so that a subject's tests build and run alone.
file(GLOB unit_folders CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/unit unit/*)
parley_layer(test_support SOURCES test/support USES parley_driver GTest::gtest)
set_target_properties(parley_test_support PROPERTIES EXCLUDE_FROM_ALL ON)
add_custom_target(unit-tests)
foreach(subject IN LISTS unit_folders)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS unit/${subject}/*.cpp)
  add_executable(${subject}-tests EXCLUDE_FROM_ALL ${sources})
  parley_compile_by_folder(${subject}-tests)
  target_link_libraries(${subject}-tests PRIVATE parley_test_support GTest::gtest_main)
  set_target_properties(${subject}-tests PROPERTIES RUNTIME_OUTPUT_DIRECTORY unit)
  add_dependencies(unit-tests ${subject}-tests)
endforeach()

parley_layer(fuzz SOURCES test/fuzz USES parley_driver)
set_target_properties(parley_fuzz PROPERTIES EXCLUDE_FROM_ALL ON)
add_executable(parley-fuzz EXCLUDE_FROM_ALL $<TARGET_OBJECTS:parley_fuzz>)
target_link_libraries(parley-fuzz PRIVATE parley_driver)
target_link_options(parley-fuzz PRIVATE -fsanitize=fuzzer LINKER:--wrap=open,--wrap=opendir)

# Parley with TSan in the folders whose code runs on several threads at once. The linker takes the
# rest from the plain libraries, which saves a whole build.
set(threaded ir/support ir/system passes/system backend/systems/search backend/systems/tables
             frontend/driver/run)
list(TRANSFORM threaded REPLACE ".+" "${PROJECT_SOURCE_DIR}/\\0/*.cpp")
file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${threaded})
add_executable(parley-tsan EXCLUDE_FROM_ALL ${PROJECT_SOURCE_DIR}/frontend/Main.cpp ${sources})
parley_compile_by_folder(parley-tsan)
target_link_libraries(parley-tsan PRIVATE parley_driver)
target_compile_options(parley-tsan PRIVATE -fsanitize=thread -O1 -g1)
target_link_options(parley-tsan PRIVATE -fsanitize=thread)
set_target_properties(parley-tsan PROPERTIES OUTPUT_NAME parley RUNTIME_OUTPUT_DIRECTORY tsan
                      EXPORT_COMPILE_COMMANDS OFF)

# The benchmark compiles this by itself. A target gives the linter a command for it.
add_executable(split-lines EXCLUDE_FROM_ALL bench/simulate/split.cpp)

configure_file(lit.site.cfg.py.in lit.site.cfg.py @ONLY)

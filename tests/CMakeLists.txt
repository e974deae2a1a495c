enable_language(CXX)
find_package(Threads REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(cmocka REQUIRED IMPORTED_TARGET cmocka)

file(GLOB game_sources CONFIGURE_DEPENDS game/*.c)
add_library(espy_game STATIC ${game_sources})
target_link_libraries(espy_game PUBLIC espy_checked Threads::Threads)

file(GLOB reference_sources CONFIGURE_DEPENDS reference/*.c)
add_library(espy_test_support STATIC ${reference_sources} api/fixture.c)
target_link_libraries(espy_test_support PUBLIC espy_game PkgConfig::cmocka)

# Full optimisation would cost these more time to build than it saves.
target_compile_options(espy_game PUBLIC $<$<CONFIG:Release>:-O1>)

# Builds NAME_test.c, and runs it as the test NAME.
function(espy_test name)
  add_executable(${name}_test ${name}_test.c)
  target_link_libraries(${name}_test PRIVATE espy_test_support)
  add_test(NAME ${name} COMMAND ${name}_test)
endfunction()

# Runs the command that follows NAME as a test that `make test` leaves out.
function(espy_slow_run name)
  add_test(NAME ${name} COMMAND ${ARGN})
  set_tests_properties(${name} PROPERTIES LABELS slow)
endfunction()

espy_test(property)
espy_slow_run(property_more_seeds property_test * 1 1000)

add_executable(golden platforms/golden.c)
target_link_libraries(golden PRIVATE espy_game)
espy_slow_run(golden golden)
set_tests_properties(golden PROPERTIES WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})

add_subdirectory(api)
add_subdirectory(saves)
add_subdirectory(docs)
add_subdirectory(cli)
add_subdirectory(draw)

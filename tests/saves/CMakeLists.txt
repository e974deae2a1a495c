add_library(espy_forgery STATIC forgery.c)
target_include_directories(espy_forgery PUBLIC ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(espy_forgery PUBLIC espy_game)

espy_test(saved_games)
target_include_directories(saved_games_test PRIVATE ${PROJECT_SOURCE_DIR}/src)
espy_slow_run(saved_games_more_seeds saved_games_test * 2 1000)

foreach(name save forged nonsense)
  espy_test(${name})
  target_link_libraries(${name}_test PRIVATE espy_forgery)
endforeach()
set_tests_properties(save PROPERTIES WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})

add_executable(write_save write_save.c)
target_link_libraries(write_save PRIVATE espy_test_support)

if(TARGET espy_scene)
  file(GLOB scenes CONFIGURE_DEPENDS ../scenes/*/*.json)
  list(FILTER scenes EXCLUDE REGEX "/refused/[^/]*$")
  add_executable(scenes_test scenes_test.c ../game/saves.c ../game/require.c)
  target_link_libraries(scenes_test PRIVATE espy_scene)
  add_test(NAME saved_scenes COMMAND scenes_test ${scenes})
endif()

foreach(name shape step margin sensor query wall wall_store wall_changes grazing cast misuse rollback memory threads float_mode)
  espy_test(${name})
endforeach()
target_include_directories(wall_changes_test PRIVATE ${PROJECT_SOURCE_DIR}/src)

espy_test(letting_go)
add_test(NAME letting_go_at_length COMMAND letting_go_test "slow_*")
set_tests_properties(letting_go_at_length PROPERTIES LABELS slow)
espy_test(shrinking)
target_include_directories(shrinking_test PRIVATE ${PROJECT_SOURCE_DIR}/src)

foreach(name handle limits soak)
  espy_test(${name})
endforeach()
add_test(NAME memory_crowd COMMAND memory_test "slow_*")
set_tests_properties(handle limits soak memory_crowd PROPERTIES LABELS slow)

add_executable(cplusplus_test cplusplus_test.cpp)
set_target_properties(cplusplus_test PROPERTIES CXX_STANDARD 11 CXX_EXTENSIONS OFF)
target_compile_options(cplusplus_test PRIVATE -pedantic-errors)
target_link_libraries(cplusplus_test PRIVATE espy::espy)
add_test(NAME cplusplus COMMAND cplusplus_test)

if(TARGET espy_shared AND CMAKE_SYSTEM_NAME STREQUAL Linux)
  add_test(NAME exports COMMAND ${CMAKE_COMMAND} -DNM=${CMAKE_NM} -DLIBRARY=$<TARGET_FILE:espy_shared>
    -DHEADERS=${PROJECT_SOURCE_DIR}/include/espy -P ${CMAKE_CURRENT_SOURCE_DIR}/exports.cmake)
endif()

# The targets espy (static, espy::espy) and espy_shared (espy::shared).
file(GLOB_RECURSE espy_sources CONFIGURE_DEPENDS src/*.c)

if(MSVC)
  set(espy_float_options /fp:precise)
else()
  set(espy_float_options -fno-fast-math -ffp-contract=off -fno-math-errno)
  if(CMAKE_SIZEOF_VOID_P EQUAL 4 AND CMAKE_SYSTEM_PROCESSOR MATCHES "86|AMD64" AND NOT EMSCRIPTEN)
    list(APPEND espy_float_options -msse2 -mfpmath=sse)
  endif()
endif()
# A source file's options come last on the command line, so they win over any that a parent project passes down.
set_source_files_properties(${espy_sources} PROPERTIES COMPILE_OPTIONS "${espy_float_options}")
# MSVC takes AVX intrinsics anywhere, but mixes them with the slower SSE encoding unless the file is built for AVX.
# Not in a debug build, where the linker could pick such a file's copy of a function that math.h defines inline.
if(CMAKE_C_COMPILER_ID STREQUAL MSVC AND CMAKE_C_COMPILER_ARCHITECTURE_ID STREQUAL x64)
  set_property(SOURCE src/kernels/avx2.c APPEND PROPERTY COMPILE_OPTIONS $<$<NOT:$<CONFIG:Debug>>:/arch:AVX2>)
  set_property(SOURCE src/kernels/avx512.c APPEND PROPERTY COMPILE_OPTIONS $<$<NOT:$<CONFIG:Debug>>:/arch:AVX512>)
endif()

function(espy_set_up_library target)
  target_include_directories(${target}
    PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>
    PRIVATE src)
  target_compile_options(${target} PRIVATE $<$<C_COMPILER_ID:GNU>:-fno-semantic-interposition>)
  set_target_properties(${target} PROPERTIES
    OUTPUT_NAME espy C_STANDARD 17 C_VISIBILITY_PRESET hidden POSITION_INDEPENDENT_CODE ON)
  if(NOT WIN32)
    target_link_libraries(${target} PUBLIC m)
  endif()
endfunction()

add_library(espy STATIC ${espy_sources})
add_library(espy::espy ALIAS espy)
espy_set_up_library(espy)

if(ESPY_BUILD_TESTS)
  # The same library with its invariants asserted.
  add_library(espy_checked STATIC ${espy_sources})
  espy_set_up_library(espy_checked)
  target_compile_definitions(espy_checked PUBLIC ESPY_CHECKED)
  target_compile_options(espy_checked PRIVATE $<$<CONFIG:Release>:-O1>)
  set_target_properties(espy_checked PROPERTIES OUTPUT_NAME espy_checked)
endif()

if(ESPY_BUILD_SHARED)
  # Windows would export a static library's marked functions from the game, and Xcode cannot link objects alone.
  if(WIN32 OR XCODE)
    add_library(espy_shared SHARED ${espy_sources})
  else()
    target_compile_definitions(espy PRIVATE ESPY_EXPORTS)
    add_library(espy_shared SHARED $<TARGET_OBJECTS:espy>)
    add_dependencies(espy_shared espy)
  endif()
  add_library(espy::shared ALIAS espy_shared)
  espy_set_up_library(espy_shared)
  # Before 1.0, a minor version may change the ABI.
  set_target_properties(espy_shared PROPERTIES
    DEFINE_SYMBOL ESPY_EXPORTS EXPORT_NAME shared
    VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
  if(WIN32)
    set_target_properties(espy_shared PROPERTIES PREFIX "" ARCHIVE_OUTPUT_NAME espy_shared)
  endif()
endif()

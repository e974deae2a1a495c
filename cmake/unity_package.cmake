# Usage: cmake -DRUNTIMES=dir -DOUT=dir -P cmake/unity_package.cmake
# Writes OUT/com.espy.sensors-VERSION.tgz, with each library that is at RUNTIMES/NAME/native. Both paths are absolute.
cmake_minimum_required(VERSION 3.21)
include("${CMAKE_CURRENT_LIST_DIR}/version.cmake")
file(REAL_PATH "${CMAKE_CURRENT_LIST_DIR}/.." root)
if(NOT IS_DIRECTORY "${RUNTIMES}" OR NOT OUT)
  message(FATAL_ERROR "Name both folders: cmake -DRUNTIMES=dir -DOUT=dir -P cmake/unity_package.cmake")
endif()
# It is what Visual Studio and Xcode build unless they are told otherwise.
if(CONFIG STREQUAL Debug)
  message(FATAL_ERROR "A Debug library is too slow to ship: build with --config Release, or CMAKE_BUILD_TYPE=Release")
endif()

set(stage "${OUT}/unity-stage")
set(package "${stage}/package")
file(REMOVE_RECURSE "${stage}")
file(COPY "${root}/bindings/unity/package" DESTINATION "${stage}" PATTERN ".*" EXCLUDE)

file(READ "${package}/package.json" manifest)
string(REPLACE "@VERSION@" "${espy_version}" manifest "${manifest}")
file(WRITE "${package}/package.json" "${manifest}")
file(GLOB binding "${root}/bindings/dotnet/src/*.cs")
file(COPY ${binding} "${root}/bindings/dotnet/src/Generated" DESTINATION "${package}/Runtime/Binding")
file(COPY_FILE "${root}/LICENSE" "${package}/LICENSE.md")
file(COPY "${root}/docs/" DESTINATION "${package}/Documentation~")
file(GLOB pages "${package}/Documentation~/*.md")
foreach(page IN LISTS pages)
  # The rest of the repository is not in the package, so links to it become plain text.
  file(READ "${page}" text)
  string(REGEX REPLACE "\\[([^][]*)\\]\\(\\.\\./[^)]*\\)" "\\1" text "${text}")
  file(WRITE "${page}" "${text}")
endforeach()
file(COPY_FILE "${package}/Documentation~/unity.md" "${package}/Documentation~/index.md")
execute_process(COMMAND "${CMAKE_COMMAND}" "-DOUT=${package}/Plugins" -P "${root}/cmake/single_file.cmake"
  COMMAND_ERROR_IS_FATAL ANY)

# Each library's settings are committed in a folder of Plugins. Unity complains of settings that have no library.
file(GLOB built RELATIVE "${RUNTIMES}" "${RUNTIMES}/*")
file(GLOB all_settings RELATIVE "${package}/Plugins" "${package}/Plugins/*/*.meta")
foreach(settings IN LISTS all_settings)
  cmake_path(GET settings PARENT_PATH runtime)
  cmake_path(GET settings STEM LAST_ONLY library)
  if(runtime IN_LIST built)
    file(COPY "${RUNTIMES}/${runtime}/native/${library}" DESTINATION "${package}/Plugins/${runtime}")
    list(REMOVE_ITEM built "${runtime}")
  else()
    file(REMOVE_RECURSE "${package}/Plugins/${runtime}")
  endif()
endforeach()
if(built)
  message(FATAL_ERROR "The Unity package has no place for ${built}: see the folders in bindings/unity/package/Plugins")
endif()

# Unity ignores an asset that has no .meta file. Those that scenes and assemblies refer to, and the plug-ins' settings,
# are committed. The rest get a GUID from their path, which is as stable.
file(GLOB_RECURSE assets LIST_DIRECTORIES true RELATIVE "${package}" "${package}/*")
list(FILTER assets EXCLUDE REGEX "^Documentation~|~$|\\.meta$")
foreach(asset IN LISTS assets)
  set(meta "${package}/${asset}.meta")
  if(NOT EXISTS "${meta}")
    string(MD5 guid "com.espy.sensors/./${asset}\n")
    file(WRITE "${meta}" "fileFormatVersion: 2\nguid: ${guid}\n")
    if(IS_DIRECTORY "${package}/${asset}")
      file(APPEND "${meta}" "folderAsset: yes\n")
    endif()
  endif()
endforeach()

set(tarball "${OUT}/com.espy.sensors-${espy_version}.tgz")
execute_process(COMMAND "${CMAKE_COMMAND}" -E tar czf "${tarball}" package WORKING_DIRECTORY "${stage}"
  COMMAND_ERROR_IS_FATAL ANY)
file(REMOVE_RECURSE "${stage}")
message(STATUS "Wrote ${tarball}")

# How every target of the project is made: a folder's sources, the same warnings.

function(miner_warnings target)
  target_compile_options(${target} PRIVATE -Wall -Wextra -Wconversion -Wno-psabi
                                           $<$<BOOL:${MINER_WERROR}>:-Werror>)
  # Optimising, GCC 12 sees overlapping copies inside std::string's operator+ (its bug 105329).
  target_compile_options(${target} PRIVATE $<$<AND:$<CONFIG:Release>,$<CXX_COMPILER_ID:GNU>>:-Wno-restrict>)
endfunction()

# Sets VARIABLE to the sources in and below FOLDER. Of the folders posix/ and windows/, one is left out.
function(miner_sources variable folder)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} ${folder}/*.cc)
  if(WIN32)
    list(FILTER sources EXCLUDE REGEX "(^|/)posix/")
  else()
    list(FILTER sources EXCLUDE REGEX "(^|/)windows/")
  endif()
  set(${variable} ${sources} PARENT_SCOPE)
endfunction()

# Makes the current folder the library miner::NAME, of all its sources but those that begin with a
# path after WITHOUT.
function(miner_library name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "PUBLIC;PRIVATE;WITHOUT")
  miner_sources(sources ${CMAKE_CURRENT_SOURCE_DIR})
  foreach(path IN LISTS arg_WITHOUT)
    list(FILTER sources EXCLUDE REGEX "^${path}")
  endforeach()
  add_library(miner_${name} STATIC ${sources})
  add_library(miner::${name} ALIAS miner_${name})
  set_target_properties(miner_${name} PROPERTIES EXPORT_NAME ${name})
  target_compile_features(miner_${name} PUBLIC cxx_std_20)
  target_include_directories(
    miner_${name} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>
                         $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}/miner>)
  target_link_libraries(miner_${name} PUBLIC ${arg_PUBLIC} PRIVATE ${arg_PRIVATE})
  miner_warnings(miner_${name})
endfunction()

# Compiles FILE into the target as `std::string_view miner::FUNCTION()`, which a header declares.
function(miner_embed target function file)
  cmake_path(ABSOLUTE_PATH file)
  set(script ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/Embed.cmake)
  set(source ${CMAKE_CURRENT_BINARY_DIR}/${function}.cc)
  add_custom_command(
    OUTPUT ${source}
    COMMAND ${CMAKE_COMMAND} -Dfunction=${function} -Dfile=${file} -Dsource=${source} -P ${script}
    DEPENDS ${file} ${script}
    VERBATIM)
  target_sources(${target} PRIVATE ${source})
  set_source_files_properties(${source} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
endfunction()

# The same for a script or a style sheet of web/, with all that it imports.
function(miner_embed_bundle target function entry)
  find_program(ESBUILD esbuild REQUIRED NO_CMAKE_FIND_ROOT_PATH)
  set(web ${PROJECT_SOURCE_DIR}/web)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${web}/board/* ${web}/frame/* ${web}/reports/* ${web}/screens/*)
  cmake_path(GET entry EXTENSION extension)
  set(bundle ${CMAKE_CURRENT_BINARY_DIR}/${function}${extension})
  add_custom_command(
    OUTPUT ${bundle}
    COMMAND ${ESBUILD} ${entry} --bundle --format=esm --charset=utf8 --log-level=warning --outfile=${bundle}
    WORKING_DIRECTORY ${web}
    DEPENDS ${sources}
    VERBATIM)
  miner_embed(${target} ${function} ${bundle})
endfunction()

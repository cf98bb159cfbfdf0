# What `cmake --install` puts in place, and the .deb that CPack makes of it.
include(CMakePackageConfigHelpers)

install(TARGETS miner)
install(FILES README.md CHANGELOG.md DESTINATION ${CMAKE_INSTALL_DOCDIR} OPTIONAL)
install(FILES LICENSE DESTINATION ${CMAKE_INSTALL_DOCDIR} RENAME copyright)
install(DIRECTORY docs examples DESTINATION ${CMAKE_INSTALL_DOCDIR})

# Installs the output of `miner manual --format FORMAT` as FOLDER/NAME.
function(install_manual format folder name)
  set(file ${PROJECT_BINARY_DIR}/manual.${format})
  install(CODE "execute_process(
    COMMAND ${CMAKE_CROSSCOMPILING_EMULATOR} \"$<TARGET_FILE:miner>\" manual --format ${format} --data-dir .
    OUTPUT_FILE \"${file}\" COMMAND_ERROR_IS_FATAL ANY)")
  install(FILES ${file} DESTINATION ${folder} RENAME ${name})
endfunction()
install_manual(man ${CMAKE_INSTALL_MANDIR}/man1 miner.1)
install_manual(bash ${CMAKE_INSTALL_DATADIR}/bash-completion/completions miner)

# Installs these headers, and those of the project that they include.
function(install_headers)
  set(waiting ${ARGN})
  while(waiting)
    list(POP_FRONT waiting header)
    if(header IN_LIST installed OR NOT EXISTS ${PROJECT_SOURCE_DIR}/${header})
      continue()
    endif()
    list(APPEND installed ${header})
    cmake_path(GET header PARENT_PATH folder)
    install(FILES ${header} DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/miner/${folder})
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${header})
    file(STRINGS ${header} includes REGEX "^#include \"")
    list(TRANSFORM includes REPLACE "^#include \"(.*)\".*" "\\1")
    list(APPEND waiting ${includes})
  endwhile()
endfunction()

# The libraries, for find_package(miner).
install(TARGETS miner_platform miner_chess miner_solver miner_heuristics miner_miner miner_sqlite
                miner_corpus miner_engine miner_workbench EXPORT miner-targets)
install_headers(chess/notation/fen.h chess/notation/san.h chess/notation/pgn_reader.h chess/notation/pgn_writer.h
                solver/tablebase.h heuristics/study/soundness.h miner/mining/mining.h workbench/workbench.h)
set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/miner)
install(EXPORT miner-targets NAMESPACE miner:: DESTINATION ${package_folder})
write_basic_package_version_file(miner-config-version.cmake COMPATIBILITY SameMinorVersion)
# examples/probe asks for 0.1, as the earlier manuals told everyone to, and their headers are promised.
file(APPEND ${PROJECT_BINARY_DIR}/miner-config-version.cmake [[
if(PACKAGE_FIND_VERSION STREQUAL "0.1")
  set(PACKAGE_VERSION_COMPATIBLE TRUE)
endif()
]])
install(FILES cmake/miner-config.cmake ${PROJECT_BINARY_DIR}/miner-config-version.cmake
        DESTINATION ${package_folder})

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The miner project")
set(CPACK_PACKAGE_DESCRIPTION
    "Mines families of positions for study candidates, and checks studies for
soundness and anticipation. It solves the endings that it needs on the spot.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION games)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "stockfish, xdg-utils")
# Only a project that links the libraries needs these.
set(CPACK_DEBIAN_PACKAGE_SUGGESTS
    "libabsl-dev, libboost-dev, libeigen3-dev, libfathom-dev, libhwy-dev, libsqlite3-dev, libtbb-dev, \
libxxhash-dev, libyaml-cpp-dev, libzstd-dev, nettle-dev, nlohmann-json3-dev, pkg-config")
include(CPack)

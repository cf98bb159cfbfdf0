# The zip that CPack makes for Windows.
install(TARGETS miner DESTINATION .)
install(FILES LICENSE DESTINATION licences RENAME miner.txt)
install(DIRECTORY ${CMAKE_FIND_ROOT_PATH}/licences DESTINATION . PATTERN googletest.txt EXCLUDE)
install(FILES README.md CHANGELOG.md DESTINATION .)
install(DIRECTORY docs DESTINATION .)

set(CPACK_GENERATOR ZIP)
set(CPACK_PACKAGE_FILE_NAME miner-${PROJECT_VERSION}-windows)
set(CPACK_STRIP_FILES ON)
include(CPack)

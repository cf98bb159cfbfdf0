pkg_check_modules(httplib REQUIRED IMPORTED_TARGET cpp-httplib)
pkg_check_modules(nettle REQUIRED IMPORTED_TARGET nettle)

miner_library(server PUBLIC miner::reports PRIVATE PkgConfig::httplib PkgConfig::nettle)

miner_embed_bundle(miner_server LiveStyle screens/live.css)
miner_embed_bundle(miner_server LiveScript screens/live.js)
miner_embed_bundle(miner_server WayBackScript screens/way_back.js)

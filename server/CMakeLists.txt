pkg_check_modules(httplib REQUIRED IMPORTED_TARGET cpp-httplib)
pkg_check_modules(nettle REQUIRED IMPORTED_TARGET nettle)

miner_library(server PUBLIC miner::reports PRIVATE PkgConfig::httplib PkgConfig::nettle)

miner_embed_joined(miner_server LiveStyle page live.css)
miner_embed_joined(
  miner_server LiveScript page api.js activity.js forms.js hand.js markers.js manuscript.js desk.js
  backup.js pictures.js entry_sheet.js merged_play.js move_list.js move_tools.js placement_map.js verdict_panel.js
  finds_panel.js live_player.js study_bar.js board_screen.js men_board.js family_men.js mine_screen.js
  judge_screen.js my_studies.js corpus_shelf.js library_shelves.js live.js)

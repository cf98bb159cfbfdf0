find_package(nlohmann_json REQUIRED)

miner_library(reports PUBLIC miner::workbench nlohmann_json::nlohmann_json PRIVATE absl::str_format)

miner_embed(miner_reports PageFrame ../web/frame/page.html)
miner_embed(miner_reports PagePieces ../web/board/pieces.svg)
miner_embed_bundle(miner_reports ReportStyle reports/main.css)
miner_embed_bundle(miner_reports ReportScript reports/main.js)

#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "chess/notation/gbr.h"
#include "chess/notation/spelling.h"
#include "miner/statistics/reference.h"
#include "platform/status.h"
#include "platform/text/strings.h"

namespace miner {
namespace {

using ReferenceCells = std::vector<std::string>;
using ReferenceFields = std::map<std::string, std::string>;

constexpr std::array kTotalColumns = {
    std::pair("wins", Outcome::kWin), std::pair("cursed_wins", Outcome::kLesserWin),
    std::pair("draws", Outcome::kDraw), std::pair("blessed_losses", Outcome::kLesserLoss),
    std::pair("losses", Outcome::kLoss)};

ReferenceCells SplitReferenceLine(const std::string& line, char separator) {
  ReferenceCells cells = absl::StrSplit(absl::AsciiStrToLower(line), separator);
  for (std::string& cell : cells) cell = std::string(Trimmed(cell, " \t\""));
  return cells;
}

bool Mentions(const ReferenceCells& cells, const std::string& name) {
  return std::find(cells.begin(), cells.end(), name) != cells.end();
}

// Skips whatever stands above the row of column names.
absl::StatusOr<std::pair<ReferenceCells, char>> FindReferenceHeader(TextInput& input) {
  for (std::string line; input.ReadLine(line);) {
    for (const char separator : {'\t', ';', ','}) {
      const ReferenceCells names = SplitReferenceLine(line, separator);
      if (!Mentions(names, "material") || !Mentions(names, "side")) continue;
      for (const char* name : {"wins", "draws", "losses", "win_plies", "loss_plies"}) {
        if (Mentions(names, name)) continue;
        return absl::InvalidArgumentError(
            absl::StrCat(input.Place(), ": no column is named ", name));
      }
      return std::pair(names, separator);
    }
  }
  MINER_RETURN_IF_ERROR(input.status());
  return absl::InvalidArgumentError(
      input.name() + ": no row names the columns material, side, wins, draws and so on");
}

absl::StatusOr<Histogram> ParseDepthPairs(const std::string& text, Rules rules) {
  Histogram histogram;
  const ReferenceCells pairs = absl::StrSplit(text, ' ', absl::SkipEmpty());
  for (const std::string& pair : pairs) {
    const ReferenceCells halves = absl::StrSplit(pair, ':');
    int plies = 0;
    std::uint64_t count = 0;
    if (halves.size() != 2 || !absl::SimpleAtoi(halves[0], &plies) ||
        !absl::SimpleAtoi(halves[1], &count)) {
      return absl::InvalidArgumentError(Quoted(pair) + " is no pair of plies and count like 1:616");
    }
    if (rules != Rules::kFiftyMove || Plies(plies) <= kFiftyMoves) histogram[plies] += count;
  }
  return histogram;
}

absl::StatusOr<ReferenceRow> ParseReferenceRow(ReferenceFields fields, Rules rules) {
  ReferenceRow row;
  MINER_ASSIGN_OR_RETURN(row.material, ParseMaterial(fields["material"]));
  const std::string side = fields["side"];
  if (side != "w" && side != "b") {
    return absl::InvalidArgumentError("the side must be w or b, not " + Quoted(side));
  }
  row.to_move = side == "w" ? Color::kWhite : Color::kBlack;
  for (const auto& [name, outcome] : kTotalColumns) {
    if (fields.contains(name) && !absl::SimpleAtoi(fields[name], &row.totals[outcome])) {
      return absl::InvalidArgumentError(
          absl::StrCat(name, " must be a whole number, not ", Quoted(fields[name])));
    }
  }
  MINER_ASSIGN_OR_RETURN(row.win_plies, ParseDepthPairs(fields["win_plies"], rules));
  MINER_ASSIGN_OR_RETURN(row.loss_plies, ParseDepthPairs(fields["loss_plies"], rules));
  return row;
}

}  // namespace

absl::StatusOr<Reference> ReadReference(TextInput& input) {
  MINER_ASSIGN_OR_RETURN(const auto header, FindReferenceHeader(input));
  const auto& [names, separator] = header;
  Reference reference{.counting = {.convention = Convention::kFull}};
  if (Mentions(names, "cursed_wins")) {
    reference = {.rules = Rules::kFiftyMove, .counting = {.label_like_men = true}};
  }
  for (std::string line; input.ReadLine(line);) {
    if (Trimmed(line, " \t,;\"").empty()) continue;
    ReferenceCells cells = SplitReferenceLine(line, separator);
    if (cells == names) continue;
    cells.resize(names.size());
    ReferenceFields fields;
    for (std::size_t i = 0; i < names.size(); ++i) fields[names[i]] = cells[i];
    absl::StatusOr<ReferenceRow> row = ParseReferenceRow(std::move(fields), reference.rules);
    if (!row.ok()) {
      return absl::InvalidArgumentError(absl::StrCat(input.Place(), ": ", row.status().message()));
    }
    reference.rows.push_back(*std::move(row));
  }
  MINER_RETURN_IF_ERROR(input.status());
  return reference;
}

}  // namespace miner

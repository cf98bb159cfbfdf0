#include "workbench/online/lila_answer.h"

#include <map>
#include <nlohmann/json.hpp>

#include "absl/strings/ascii.h"
#include "absl/strings/str_replace.h"
#include "chess/notation/fen.h"
#include "chess/play/legal_moves.h"
#include "solver/probing/move_values.h"

namespace miner {
namespace {

constexpr int kMostMenOfSyzygy = 7;

std::string TextIn(const nlohmann::json& object, const char* name) {
  const auto found = object.find(name);
  return found != object.end() && found->is_string() ? found->get<std::string>() : "";
}

// The four kinds of win differ only in what the 50-move rule makes of them, or in how sure the
// server is of that: "syzygy" where a rounded DTZ leaves it in doubt, and "maybe" where the table
// counts to a conversion.
Knowledge ResultOf(const nlohmann::json& object) {
  const std::string category = TextIn(object, "category");
  for (const char* win : {"win", "syzygy-win", "maybe-win", "cursed-win"}) {
    if (category == win) return Knowledge::Of(Outcome::kWin);
  }
  for (const char* loss : {"loss", "syzygy-loss", "maybe-loss", "blessed-loss"}) {
    if (category == loss) return Knowledge::Of(Outcome::kLoss);
  }
  return category == "draw" ? Knowledge::Of(Outcome::kDraw) : Knowledge();
}

bool Disagree(const Knowledge& a, const Knowledge& b) {
  return a.at_least > b.at_most || b.at_least > a.at_most;
}

}  // namespace

bool LilaMayHold(const Position& position) {
  if (position.castling_rooks().Any()) return false;
  // With one man more, the captures are in the tables.
  return position.MenCount() <= kMostMenOfSyzygy + 1;
}

std::string LilaQuery(const Position& position) {
  Setup setup = position.setup();
  setup.halfmove_clock = 0;
  setup.move_number = 1;
  return "?fen=" + absl::StrReplaceAll(ToFen(setup), {{" ", "_"}});
}

absl::StatusOr<RemoteTables::Results> ReadLilaAnswer(const Position& position,
                                                     std::string_view body) {
  const nlohmann::json answer = nlohmann::json::parse(body, nullptr, /*allow_exceptions=*/false);
  const auto listed = answer.find("moves");
  if (listed == answer.end() || !listed->is_array())
    return absl::UnavailableError("its answer is not that of a tablebase");
  std::map<std::string, Knowledge> by_move;
  for (const nlohmann::json& move : *listed) by_move[TextIn(move, "uci")] = ResultOf(move);

  const MoveList moves = LegalMoves(position);
  const absl::Status wrong_moves = absl::UnavailableError("it does not list the legal moves");
  const absl::Status contradiction = absl::UnavailableError("its answer contradicts itself");
  if (listed->size() != moves.size()) return wrong_moves;
  RemoteTables::Results results = {{position, ResultOf(answer)}};
  Knowledge by_moves = Knowledge::Of(Outcome::kLoss);
  for (const Move& move : moves) {
    std::string uci = move.from.Name() + move.to.Name();
    if (move.promotion) uci += absl::ascii_tolower(RoleLetter(*move.promotion));
    const auto told = by_move.find(uci);
    if (told == by_move.end()) return wrong_moves;
    const Position after = position.After(move);
    const std::optional<Value> end = ValueWithoutTables(after, Rules::kCodex);
    if (end && Disagree(told->second, Knowledge::Of(end->outcome))) return contradiction;
    results.emplace_back(after, told->second);
    by_moves = by_moves.BetterOf(told->second.Reversed());
  }
  // The server takes a position's category from its best move, so only the moves are evidence.
  if (Disagree(by_moves, results.front().second)) return contradiction;
  results.front().second = by_moves;
  return results;
}

}  // namespace miner

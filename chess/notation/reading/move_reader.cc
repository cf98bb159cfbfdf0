#include "chess/notation/reading/move_reader.h"

#include "chess/notation/reading/implied_rights.h"
#include "chess/notation/reading/language_advice.h"
#include "chess/notation/san.h"

namespace miner {

absl::StatusOr<Move> MoveReader::Read(Game::Node parent, const std::string& san, std::size_t line) {
  absl::StatusOr<Move> move = ParseSan(game_.position(parent), san, options_.language);
  if (move.ok()) {
    WatchInitials(game_.position(parent), san, line);
    return move;
  }
  const Position position = game_.position(parent);
  if (const auto start = StartImpliedBy(game_, parent, san, options_.language)) {
    absl::StatusOr<Game> amended = WithImpliedStart(game_, *start);
    if (!amended.ok()) {
      return absl::InvalidArgumentError(
          absl::StrCat(MoveNumber(position), san, " is illegal: ", amended.status().message()));
    }
    game_ = *std::move(amended);
    return Read(parent, san, line);
  }
  const std::string advice = LanguageAdvice(
      options_, [&](Language language) { return ParseSan(position, san, language).ok(); });
  return absl::InvalidArgumentError(absl::StrCat(MoveNumber(position), move.status().message(),
                                                 game_.NodeCount() == 1 ? first_move_hint_ : "",
                                                 advice));
}

std::string MoveReader::InFull(const std::string& alternative, Game::Node played) const {
  const Move& move = game_.move(played);
  const std::string square =
      alternative.size() == 1 ? move.to.Name()[0] + alternative : alternative;
  if (!Square::Parse(square)) return alternative;
  const std::string same_piece = move.from.Name() + square;
  const bool is_same_piece =
      move.role != Role::kPawn && ParseSan(game_.position(game_.parent(played)), same_piece).ok();
  return is_same_piece ? same_piece : square;
}

std::optional<std::pair<Move, Move>> MoveReader::TwoMovesIn(Game::Node parent,
                                                            const std::string& text) const {
  if (text.size() != 5) return std::nullopt;
  const Position& position = game_.position(parent);
  const auto first = ParseSan(position, text.substr(0, 3), options_.language);
  if (!first.ok() || !Square::Parse(text.substr(3))) return std::nullopt;
  const auto second = ParseSan(position, first->from.Name() + text.substr(3));
  if (!second.ok() || *first == *second) return std::nullopt;
  return std::pair(*first, *second);
}

// French "Rb5" and Dutch "Pf3" may happen to be legal in English too.
void MoveReader::WatchInitials(const Position& position, const std::string& san, std::size_t line) {
  if (options_.language != Language::kEnglish) return;
  if (san[0] == 'D' || san[0] == 'T') has_foreign_initial_ = true;
  if (san[0] == 'R') has_initial_r_ = true;
  if (has_foreign_initial_ && std::exchange(has_initial_r_, false)) {
    complaints_.Warn("R is read as a rook, though D or T stands beside it; if it is a king, " +
                     NameTheLanguage(options_));
  }
  if (san[0] == 'P' && ParseSan(position, san, Language::kDutch).ok()) {
    complaints_.Warn(absl::StrCat(san, " is read as a pawn's move; if this is Dutch, ",
                                  NameTheLanguage(options_)),
                     line);
  }
}

}  // namespace miner

#include "miner/composing/step_odds.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "chess/board/material.h"
#include "chess/play/legal_moves.h"
#include "heuristics/scoring/appeal.h"

namespace miner {

StepKind KindOfStep(const Position& before, const Move& move) {
  constexpr std::array kChoices = {2, 5, 12};
  constexpr std::array kLeads = {-10, -7, -4, -1, 1, 3, 5, 7, 10};  // In pawns.
  constexpr int kHopeless = -100;
  const bool is_whites = before.turn() == Color::kWhite;
  const MoveList moves = LegalMoves(before);
  int gain = kHopeless;
  for (const Move& other : moves) {
    if (other != move && MaterialGain(other) > gain)
      gain = std::max(gain, MaterialGain(other) - GainAtHand(before.After(other)));
  }
  int kind = 1;
  const auto tell_apart = [&kind](const auto& limits, int value) {
    kind = kind * static_cast<int>(limits.size() + 1) +
           static_cast<int>(std::ranges::upper_bound(limits, value) - limits.begin());
  };
  const auto tell_if = [&kind](bool holds) { kind = 2 * kind + (holds ? 1 : 0); };
  tell_apart(kLeads, gain + (is_whites ? 1 : -1) * MaterialLead(before.board()));
  for (const bool holds : {is_whites, MaterialGain(move) > 0}) tell_if(holds);
  const auto broad = static_cast<std::uint16_t>(kind);
  tell_apart(kChoices, static_cast<int>(moves.size()) - 1);
  for (const bool holds :
       {before.InCheck(), before.After(move).InCheck(), IsSacrifice(before, move)})
    tell_if(holds);
  return {broad, static_cast<std::uint16_t>(kind)};
}

void StepOdds::Note(StepKind kind, bool holds) {
  for (Record* const record : {&broad_[kind.broad], &fine_[kind.fine]}) {
    ++record->tried;
    record->held += holds ? 1 : 0;
  }
}

double StepOdds::ChanceOf(StepKind kind) const {
  constexpr double kFirstGuess = 0.3;
  // A guess counts as much as the tries that would bring one step that holds.
  const auto revised = [](double guess, const auto& records, std::uint16_t name) {
    const auto found = records.find(name);
    return found == records.end() ? guess
                                  : (found->second.held + 1) / (found->second.tried + 1 / guess);
  };
  return std::log(revised(revised(kFirstGuess, broad_, kind.broad), fine_, kind.fine));
}

}  // namespace miner

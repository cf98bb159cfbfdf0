// Move text as far as it can be understood without a board. A step is a move, or something said
// about moves.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "absl/container/inlined_vector.h"
#include "chess/notation/pgn_lexer.h"
#include "chess/play/game.h"

namespace miner {

struct Step {
  enum class Kind : std::uint8_t {
    kMove,
    kAlternative,  // To the last move, with no play of its own: "or Kc5", "/Kc5" or "(c5)".
    kSigns,        // Such as "!?" or "⨀", which do not say whose they are.
    kNag,
    kComment,
    kLabel,  // Such as "B)", "Main B)" or "ii)" in typed text: it names the line that follows.
    kResult,
    kOpen,
    kClose,
    kWarning,
    kFault
  };

  Kind kind = Kind::kMove;
  std::string text = {};
  std::size_t line = 0;
  std::optional<int> ply = {};  // Of a numbered move: twice the number, and one more after "...".
  absl::InlinedVector<Nag, 2> nags = {};
  bool after_comma = false;  // Then a move may be an alternative to the last.
};

// Such as "4...Rd3". The step must have a number.
[[nodiscard]] std::string NumberedText(const Step& step);

// PGN has one NAG for White and the next for Black where print has one sign. A zugzwang is that of
// the side to move next; the initiative and the like are the mover's.
[[nodiscard]] Nag ForTheRightSide(Nag sign, Color mover);

// Such as "wins" or "stalemate".
[[nodiscard]] bool IsClosingWord(std::string_view word);

// In PGN only closing words may stand outside braces. In typed text any word
// that cannot be meant for a move is a comment.
[[nodiscard]] std::vector<Step> StepsOf(std::span<const PgnToken> tokens,
                                        PgnLexer::Dialect dialect);

// Whether the first move is numbered as Black's, and a later one as White's move before it: then
// the first is set play, which shows what would happen if Black had to move.
[[nodiscard]] bool BeginsWithSetPlay(std::span<const Step> steps);

// Null if there is none.
[[nodiscard]] const Step* FirstMove(std::span<const Step> steps);

}  // namespace miner

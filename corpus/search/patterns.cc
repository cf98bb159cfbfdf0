#include "corpus/search/patterns.h"

#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "chess/notation/gbr.h"
#include "chess/notation/spelling.h"
#include "chess/play/symmetry.h"
#include "platform/text/strings.h"

namespace miner {
namespace {

bool FitsWildcards(std::string_view code, std::string_view pattern) {
  if (pattern.empty()) return code.empty();
  if (pattern[0] != '*') {
    return !code.empty() && (pattern[0] == '?' || pattern[0] == code[0]) &&
           FitsWildcards(code.substr(1), pattern.substr(1));
  }
  const std::size_t stars = std::min(pattern.find_first_not_of('*'), pattern.size());
  return FitsWildcards(code, pattern.substr(stars)) ||
         (!code.empty() && FitsWildcards(code.substr(1), pattern.substr(stars - 1)));
}

}  // namespace

absl::StatusOr<MaterialPattern> MaterialPattern::Parse(std::string_view text) {
  text = Trimmed(text);
  MaterialPattern pattern;
  const std::string_view code = BareGbrCode(text);
  if (!code.empty() && code.find_first_not_of("0123456789.?*") == std::string_view::npos) {
    pattern.gbr_ = code;
    const bool has_star = code.find('*') != std::string_view::npos;
    if (!has_star && code.size() == 4) pattern.gbr_ += ".00";
    if (has_star || (pattern.gbr_.size() == 7 && pattern.gbr_[4] == '.')) return pattern;
    return absl::InvalidArgumentError(
        absl::StrCat(Quoted(text), " is not a GBR code like 0400.10, 0?00.1? or 04*"));
  }
  std::string letters;
  Color color = Color::kWhite;
  for (const char letter : PlainNotation(text)) {
    if (absl::ascii_toupper(letter) == 'K' && !letters.empty()) color = Color::kBlack;
    if (letter == '?') {
      ++pattern.more_men_[color];
    } else if (letter == '*') {
      pattern.is_open_[color] = true;
    } else {
      letters += letter;
    }
  }
  const absl::StatusOr<Material> least = ParseMaterial(letters);
  if (!least.ok()) return least.status();
  pattern.least_ = *least;
  return pattern;
}

bool MaterialPattern::Matches(const Material& material) const {
  if (!gbr_.empty()) return FitsWildcards(ToGbr(material), gbr_);
  for (const Color color : kColors) {
    for (const Role role : kRoles) {
      if (material.Count(Piece{color, role}) < least_.Count(Piece{color, role})) return false;
    }
    const int spare = material.Count(color) - least_.Count(color) - more_men_[color];
    if (spare < 0 || (spare > 0 && !is_open_[color])) return false;
  }
  return true;
}

MenPattern::MenPattern(const Board& men, PatternFreedom freedom) : shift_(freedom.shift) {
  std::vector<Board> colorings = {men};
  if (freedom.flip_colors) colorings.push_back(SwapColors(men));
  for (const Board& coloring : colorings) {
    for (const Symmetry symmetry : SymmetriesOf(coloring)) {
      if (!freedom.flip && !symmetry.IsIdentity()) continue;
      Image image{.men = {},
                  .needs_pawnless_board = symmetry.MirrorsRanks() || symmetry.Transposes()};
      for (const Square square : coloring.Occupied()) {
        image.men.emplace_back(*coloring.At(square), symmetry(square));
      }
      images_.push_back(std::move(image));
    }
  }
}

bool MenPattern::Matches(const Board& board) const {
  return std::any_of(images_.begin(), images_.end(),
                     [&](const Image& image) { return Matches(image, board); });
}

bool MenPattern::Matches(const Image& image, const Board& board) const {
  if (image.men.empty()) return true;
  if (image.needs_pawnless_board && board.Of(Role::kPawn).Any()) return false;
  // Wherever the first man is found, that settles the shift.
  const Square anchor = image.men.front().second;
  const Bitboard allowed = shift_ ? Bitboard::All() : Bitboard::Of(anchor);
  for (const Square found : board.Of(image.men.front().first) & allowed) {
    const auto is_there = [&](const std::pair<Piece, Square>& man) {
      const std::optional<Square> square =
          man.second.Offset(found.file() - anchor.file(), found.rank() - anchor.rank());
      return square && board.Of(man.first).Has(*square);
    };
    if (std::all_of(image.men.begin(), image.men.end(), is_there)) return true;
  }
  return false;
}

}  // namespace miner

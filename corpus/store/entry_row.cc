#include "corpus/store/entry_row.h"

#include <xxhash.h>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "chess/notation/fen.h"
#include "chess/notation/zugzwang_file.h"
#include "corpus/precedents/features.h"
#include "corpus/precedents/motifs.h"
#include "corpus/store/game_codec.h"

namespace miner {
namespace {

std::uint64_t HashText(const std::string& text, std::uint64_t seed) {
  return XXH3_64bits_withSeed(text.data(), text.size(), seed);
}

// Each node counts by the path that leads to it, so the order of variations does not matter.
std::uint64_t HashTree(const Game& game, std::span<const PositionKey> keys) {
  std::vector<std::uint64_t> paths(game.NodeCount());
  std::uint64_t sum = 0;
  for (std::size_t i = 0; i < paths.size(); ++i) {
    const Game::Node node = Game::NodeAt(i);
    const Game::Node parent = game.parent(node);
    const bool is_variation = i > 0 && game.children(parent).front() != node;
    paths[i] = Scrambled(paths[static_cast<std::size_t>(parent)] +
                         static_cast<std::uint64_t>(keys[i]) + (is_variation ? 1 : 0));
    std::uint64_t hash = paths[i];
    if (const Notes& notes = game.notes(node); !notes.Empty()) {
      // As PGN would carry it, so that an exported study is its own duplicate.
      const std::string text = notes.before + notes.comment;
      hash = HashText(absl::StrReplaceAll(text, {{"{", "("}, {"}", ")"}, {" ", ""}}), hash);
      for (const Nag nag : notes.nags) hash = Scrambled(hash + static_cast<std::uint64_t>(nag));
    }
    sum += hash;
  }
  return sum;
}

void DescribeStudy(const Game& game, EntryRow& row) {
  const StudyHeading& heading = row.heading = HeadingOf(game);
  const std::string title =
      absl::StrCat(heading.ComposerText(), "\n", heading.year.value_or(0), "\n", heading.source,
                   "\n", StipulationName(heading.stipulation), heading.task, "\n",
                   absl::StrJoin(heading.flags, " "), "\n", ColorName(game.start().turn()));
  row.fingerprint = HashText(title, HashTree(game, row.keys));
  const std::vector<Move> line = game.MovesOf(FirstSolutionLine(game).nodes);
  if (!line.empty()) row.depth = static_cast<int>((line.size() + 1) / 2);
  const Features features = FeaturesOf(game.start(), line);
  row.features.assign(features.begin(), features.end());
}

}  // namespace

EntryRow RowOf(const Game& game) {
  EntryRow row;
  row.fen = ToFen(game.start());
  row.men = game.start().MenCount();
  row.game = EncodeGame(game);
  row.keys = KeysOf(game);
  row.positions = static_cast<std::int64_t>(game.NodeCount());
  if (const std::optional<Zugzwang> zugzwang = AsZugzwang(game)) {
    row.is_zugzwang = true;
    row.fingerprint = static_cast<std::uint64_t>(row.keys.front()) + (zugzwang->full_point ? 1 : 0);
    row.heading.stipulation = zugzwang->full_point ? Stipulation::kBlackWins : Stipulation::kDraw;
    row.depth = zugzwang->depth[Color::kBlack];
  } else {
    DescribeStudy(game, row);
  }
  return row;
}

std::vector<PositionKey> KeysOf(const Game& game) {
  std::vector<PositionKey> keys(game.NodeCount());
  for (std::size_t i = 0; i < keys.size(); ++i) keys[i] = KeyOf(game.position(Game::NodeAt(i)));
  for (const Motif& motif : MotifsOf(game)) keys.push_back(motif.key);
  return keys;
}

std::string SearchForm(std::string_view text) {
  // The plain letter of each character from U+00C0 to U+017F; a dot where there is none.
  constexpr std::string_view kPlainLetters =
      "aaaaaaaceeeeiiiidnooooo.ouuuuytsaaaaaaaceeeeiiiidnooooo.ouuuuyty"
      "aaaaaaccccccccddddeeeeeeeeeegggggggghhhhiiiiiiiiiiiijjkk.lllllll"
      "lllnnnnnn...oooooooorrrrrrssssssssttttttuuuuuuuuuuuuwwyyyzzzzzzs";
  std::string plain;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const auto lead = static_cast<unsigned char>(text[i]);
    if ((lead & 0xE0) != 0xC0 || i + 1 == text.size()) {
      plain += absl::ascii_tolower(lead);
      continue;
    }
    const unsigned code = (lead & 0x1FU) << 6 | (static_cast<unsigned char>(text[++i]) & 0x3FU);
    const bool is_loose_accent = code >= 0x300 && code < 0x370;
    if (code >= 0xC0 && code < 0x180 && kPlainLetters[code - 0xC0] != '.') {
      plain += kPlainLetters[code - 0xC0];
    } else if (!is_loose_accent) {
      plain += text.substr(i - 1, 2);
    }
  }
  return plain;
}

}  // namespace miner

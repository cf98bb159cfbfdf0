// The bytes are the number of tags, each tag's two texts, the root's notes, each further node, and
// a checksum. A node is the distance back to its parent with a bit for "has notes", three bytes of
// move, and any notes. Texts and numbers are as in packed_bytes.h.
#include "corpus/store/game_codec.h"

#include <xxhash.h>

#include <algorithm>

#include "chess/notation/fen.h"
#include "platform/text/packed_bytes.h"

namespace miner {
namespace {

constexpr std::size_t kChecksumBytes = 4;

std::string GameChecksum(std::string_view bytes) {
  XXH32_canonical_t canonical;
  XXH32_canonicalFromHash(&canonical, XXH32(bytes.data(), bytes.size(), 0));
  return {std::begin(canonical.digest), std::end(canonical.digest)};
}

void PutNotes(const Notes& notes, std::string& bytes) {
  PutText(notes.before, bytes);
  PutText(notes.comment, bytes);
  PutNumber(notes.nags.size(), bytes);
  for (const Nag nag : notes.nags) PutNumber(static_cast<std::size_t>(nag), bytes);
}

void PutMove(const Move& move, std::string& bytes) {
  PutNumber(move.from.index(), bytes);
  PutNumber(move.to.index(), bytes);
  const auto promotion = static_cast<std::size_t>(move.promotion.value_or(Role::kKing));
  PutNumber(promotion * 4 + static_cast<std::size_t>(move.kind), bytes);
}

class GameBytes : public PackedBytes {
 public:
  using PackedBytes::PackedBytes;

  Notes TakeNotes() {
    Notes notes{std::string(TakeText()), std::string(TakeText()), {}};
    for (std::size_t count = TakeNumber(); count > 0 && !AtEnd(); --count) {
      notes.nags.push_back(static_cast<Nag>(TakeNumber()));
    }
    return notes;
  }

  std::optional<Move> TakeMove(const Board& board) {
    Move move{.from = Square::FromIndex(TakeNumber() % 64),
              .to = Square::FromIndex(TakeNumber() % 64)};
    const std::size_t details = TakeNumber();
    move.kind = static_cast<Move::Kind>(details % 4);
    if (move.IsPass()) return Move::Pass();
    const std::optional<Piece> mover = board.At(move.from);
    if (!mover || details / 4 >= kRoles.size()) return std::nullopt;
    move.role = mover->role;
    if (details / 4 != 0) move.promotion = kRoles[details / 4];
    if (const std::optional<Piece> victim = board.At(move.to)) move.captured = victim->role;
    if (move.kind == Move::Kind::kEnPassant) move.captured = Role::kPawn;
    return move;
  }
};

}  // namespace

std::string EncodeGame(const Game& game) {
  std::string bytes;
  PutNumber(game.tags().size(), bytes);
  for (const Tag& tag : game.tags()) {
    PutText(tag.name, bytes);
    PutText(tag.value, bytes);
  }
  PutNotes(game.notes(Game::kRoot), bytes);
  for (std::size_t i = 1; i < game.NodeCount(); ++i) {
    const Game::Node node = Game::NodeAt(i);
    const bool has_notes = !game.notes(node).Empty();
    PutNumber(2 * (i - static_cast<std::size_t>(game.parent(node))) + (has_notes ? 1 : 0), bytes);
    PutMove(game.move(node), bytes);
    if (has_notes) PutNotes(game.notes(node), bytes);
  }
  return bytes + GameChecksum(bytes);
}

std::optional<Game> DecodeGame(const Position& start, std::string_view bytes) {
  const std::string_view content =
      bytes.substr(0, std::max(bytes.size(), kChecksumBytes) - kChecksumBytes);
  if (bytes.substr(content.size()) != GameChecksum(content)) return std::nullopt;
  GameBytes input(content);
  Game game(start);
  for (std::size_t count = input.TakeNumber(); count > 0 && !input.AtEnd(); --count) {
    const std::string name(input.TakeText());
    game.SetTag(name, std::string(input.TakeText()));
  }
  game.notes(Game::kRoot) = input.TakeNotes();
  while (!input.AtEnd()) {
    const std::size_t link = input.TakeNumber();
    if (link / 2 == 0 || link / 2 > game.NodeCount()) return std::nullopt;
    const Game::Node parent = Game::NodeAt(game.NodeCount() - link / 2);
    const std::optional<Move> move = input.TakeMove(game.position(parent).board());
    if (!move) return std::nullopt;
    const Game::Node node = game.AddMove(parent, *move);
    if (link % 2 == 1) game.notes(node) = input.TakeNotes();
  }
  return game;
}

std::optional<Game> DecodeGameFrom(std::string_view fen, std::string_view bytes) {
  const absl::StatusOr<Position> start = ParseFen(fen);
  return start.ok() ? DecodeGame(*start, bytes) : std::nullopt;
}

}  // namespace miner

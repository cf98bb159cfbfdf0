#include "solver/retrograde/listed_losses.h"

#include "solver/retrograde/listing.h"
#include "solver/retrograde/word_moves.h"

namespace miner {
namespace {

// A position is a suspect if it has a move into a new win, and no escape has been seen yet. The
// wins go through each stage in batches, so that the next stage's words can be fetched meanwhile.
class SuspectBatch {
 public:
  static constexpr std::size_t kWins = 16;

  SuspectBatch(Attack& attack, const SlotMovers& pieces)
      : attack_(attack),
        pieces_(pieces),
        unwon_(attack.unwon),
        pending_(attack.pending),
        is_black_(attack.defender() == Color::kBlack) {}

  void Run(std::span<const ListedWord> wins, DecidedWords& losses) {
    end_ = suspects_.data();
    for (const ListedWord& won : wins) __builtin_prefetch(&won.In(unwon_));
    for (const SlotMover& piece : pieces_) {
      std::array<PieceInFan, kWins> movers;
      for (std::size_t at = 0; at < wins.size(); ++at) {
        movers[at] = piece.In(attack_, wins[at]);
        Fetch(movers[at], Attacks(piece.piece, movers[at].from, Bitboard::All()));
      }
      for (std::size_t at = 0; at < wins.size(); ++at)
        SuspectMoves(piece.piece.role, movers[at], movers[at].turn(wins[at].kings()));
    }
    for (const ListedWord& won : wins) SuspectKingSteps(won);

    Narrow([&](ListedWord suspect) { return Bitboard(losses.Open(suspect)); });
    if (!is_black_) Narrow([&](ListedWord suspect) { return WithoutWhiteStep(suspect); });
    for (const SlotMover& piece : pieces_) {
      Narrow([&](ListedWord suspect) { return WithoutMove(piece, suspect); });
    }
    for (const ListedWord& lost : std::span(suspects_.data(), end_)) losses.Decide(lost);
  }

 private:
  static constexpr std::size_t kMostMoves = 8 + 27 * kMostPieces;

  void Fetch(const PieceInFan& mover, Bitboard squares) const {
    for (const Square to : squares) {
      const PackedLocation location = mover.fan->locations[to.index()];
      const Square king = SlotMover::Turned(location.symmetry(), mover.white_king);
      __builtin_prefetch(&unwon_[location.tile()].words[king.index()]);
    }
  }

  void Suspect(ListedWord word) {
    *end_ = word;
    __builtin_prefetch(word.black_kings != 0 ? &word.In(pending_) : &end_->place);
    end_ += word.black_kings != 0 ? 1 : 0;
  }

  // The Black king's escapes are in the suspect's own word.
  [[nodiscard]] Bitboard WithoutBlackStep(Bitboard kings, Bitboard unwon) const {
    return is_black_ ? kings & ~StepsTo(unwon) : kings;
  }

  void SuspectKingSteps(ListedWord won) {
    if (is_black_) {
      return Suspect(
          {won.place, WithoutBlackStep(StepsTo(won.kings()), Bitboard(won.In(unwon_))).bits()});
    }
    for (const Square from : KingAttacks(won.white_king()))
      Suspect(ListedWord::At(won.tile(), from, won.kings()));
  }

  void SuspectMoves(Role role, const PieceInFan& mover, Bitboard kings) {
    if (role == Role::kKnight) {
      for (const Square to : KnightAttacks(mover.from) & ~mover.blocked)
        Suspect(mover.WordAt(to, WithoutBlackStep(kings, mover.Read(unwon_, to))));
      return;
    }
    for (std::size_t ray = role == Role::kBishop ? 2 : 0; ray < (role == Role::kRook ? 2 : 4);
         ++ray) {
      const Bitboard line = attack_tables::Line(ray, mover.from, mover.blocked) & ~mover.blocked;
      const Bitboard up = line & attack_tables::kRays[ray][mover.from.index()];
      const Bitboard down = line ^ up;
      const Bitboard above = up.Any() ? mover.Read(unwon_, up.First()) : Bitboard();
      const Bitboard below = down.Any() ? mover.Read(unwon_, down.Last()) : Bitboard();
      SuspectRay<&Bitboard::First>(mover, up, kings & ~below);
      SuspectRay<&Bitboard::Last>(mover, down, kings & ~above);
    }
  }

  // Whoever comes from afar could have stopped on the way, so the first escape ends the ray.
  template <Square (Bitboard::*kNearest)() const>
  void SuspectRay(const PieceInFan& mover, Bitboard ray, Bitboard kings) {
    while (kings.Any() && ray.Any()) {
      const Square to = (ray.*kNearest)();
      const Bitboard unwon = mover.Read(unwon_, to);
      kings = kings.Without(to);
      Suspect(mover.WordAt(to, WithoutBlackStep(kings, unwon)));
      kings &= ~unwon;
      ray = ray.Without(to);
    }
  }

  template <typename Rest>
  void Narrow(Rest rest) {
    ListedWord* out = suspects_.data();
    for (const ListedWord suspect : std::span(suspects_.data(), end_)) {
      *out = {suspect.place, rest(suspect).bits()};
      out += out->black_kings != 0 ? 1 : 0;
    }
    end_ = out;
  }

  [[nodiscard]] Bitboard WithoutWhiteStep(ListedWord suspect) const {
    Bitboard kings = suspect.kings();
    for (const Square to : KingAttacks(suspect.white_king()))
      kings &= ~unwon_[suspect.tile()].BlackKings(to);
    return kings;
  }

  [[nodiscard]] Bitboard WithoutMove(const SlotMover& piece, ListedWord suspect) const {
    const PieceInFan mover = piece.In(attack_, suspect);
    Bitboard kings = mover.turn(suspect.kings());
    for (const Square to : Attacks(piece.piece, mover.from, mover.blocked) & ~mover.blocked) {
      kings &= ~mover.Read(unwon_, to) | Between(mover.from, to);
      if (kings.Empty()) return kings;
    }
    return mover.turn.Inverse()(kings);
  }

  Attack& attack_;
  const SlotMovers& pieces_;
  Tile* unwon_;
  Tile* pending_;
  bool is_black_;
  std::array<ListedWord, kWins * kMostMoves + 1> suspects_;
  ListedWord* end_ = nullptr;
};

}  // namespace

void FindLossesByList(Attack& attack, const Movers& defenders, Plies ply) {
  const SlotMovers pieces = SlotMoversOf(attack.index, defenders);
  const auto add = [&](std::span<const ListedWord> lost) {
    AddLosses(attack, attack.LossesAt(ply), lost);
  };
  ShareOutWords(attack, attack.listed_wins, [&](std::span<const ListedWord> part) {
    DecidedWords losses(attack, false, ply, add);
    SuspectBatch batch(attack, pieces);
    for (std::size_t done = 0; done < part.size(); done += SuspectBatch::kWins)
      batch.Run(part.subspan(done, std::min(SuspectBatch::kWins, part.size() - done)), losses);
  });
  attack.listed_wins.Clear();
}

}  // namespace miner

#include "corpus/precedents/anticipation.h"

#include <algorithm>
#include <array>
#include <tuple>

#include "chess/notation/zugzwang_file.h"
#include "chess/zugzwangs/packed_zugzwangs.h"
#include "corpus/built_in.h"
#include "corpus/precedents/motifs.h"
#include "platform/status.h"

namespace miner {
namespace {

KnownStudy KnownStudyOf(const Entry& entry) {
  return {entry.id, HeadingOf(entry.game), entry.game.start()};
}

// Collections overlap, so one study may be there twice with different notes.
bool IsSameStudy(const KnownStudy& a, const KnownStudy& b) {
  return a.heading.Title() == b.heading.Title() && KeyOf(a.start) == KeyOf(b.start);
}

// How far the game, from `node` on, has the moves that lead on from line.front().
int SharedPlies(const Game& game, Game::Node node, std::span<const Position> line,
                const Transform& transform) {
  int plies = 0;
  for (const Position& next : line.subspan(1)) {
    const std::optional<Board> board = transform(next.board());
    const std::span<const Game::Node> children = game.children(node);
    const auto child = std::find_if(children.begin(), children.end(), [&](Game::Node candidate) {
      return board == game.position(candidate).board();
    });
    if (child == children.end()) break;
    node = *child;
    ++plies;
  }
  return plies;
}

bool IsInSideLine(const Game& game, Game::Node node) {
  if (node == Game::kRoot) return false;
  const std::vector<SolutionLine> lines = SolutionLines(game);
  return std::none_of(lines.begin(), lines.end(), [&](const SolutionLine& line) {
    const std::vector<Game::Node> rest = game.MainLine(line.nodes.back());
    return std::count(line.nodes.begin(), line.nodes.end(), node) +
               std::count(rest.begin(), rest.end(), node) >
           0;
  });
}

// The position itself before a later one, as it stands before shifted, and so on.
bool IsCloser(const Anticipation& a, const Anticipation& b) {
  const auto remoteness = [](const Anticipation& one) {
    return std::tuple(one.kind > Anticipation::Kind::kRunsInto, one.ply > 0,
                      one.transform.IsShifted(), one.kind, -one.shared_plies, one.ply,
                      one.in_side_line, one.study.heading.year.value_or(9999), one.study.id);
  };
  return remoteness(a) < remoteness(b);
}

// The closest meeting of the study with line[ply], if it is close enough to count.
std::optional<Anticipation> Meeting(const Entry& entry, std::span<const Position> line,
                                    std::size_t ply, Shift shift) {
  using Kind = Anticipation::Kind;
  const Game& game = entry.game;
  std::optional<Anticipation> best;
  for (std::size_t i = 0; i < game.NodeCount(); ++i) {
    const Game::Node node = Game::NodeAt(i);
    for (const Transform& transform : TransformsBetween(line[ply], game.position(node), shift)) {
      const int shared = SharedPlies(game, node, line.subspan(ply), transform);
      const Kind kind = ply > 0 ? Kind::kRunsInto : i == 0 ? Kind::kKnownStudy : Kind::kInsideStudy;
      // A shift changes the play, so in a large corpus a bare shifted position proves nothing.
      const bool needs_play = ply > 0 || (i > 0 && transform.IsShifted());
      if (needs_play && shared < Anticipation::kLeastSharedPlies) continue;
      Anticipation meeting{kind,      KnownStudyOf(entry),     transform,
                           line[ply], game.position(node),     static_cast<int>(ply),
                           shared,    IsInSideLine(game, node)};
      if (!best || IsCloser(meeting, *best)) best = std::move(meeting);
    }
  }
  return best;
}

}  // namespace

const char* KindName(Anticipation::Kind kind) {
  constexpr std::array kNames = {"known-study", "inside-study", "runs-into", "same-mechanism",
                                 "same-finale"};
  return kNames[static_cast<std::size_t>(kind)];
}

absl::StatusOr<std::vector<Entry>> PrecedentFinder::EntriesWith(const Position& position,
                                                                Shift shift) {
  return EntriesWith(KeyOf(Shifted(position.board(), shift).value(), position.turn()));
}

absl::StatusOr<std::vector<Entry>> PrecedentFinder::EntriesWith(PositionKey key) {
  std::vector<Entry> entries;
  if (absent_.contains(key)) return entries;
  MINER_ASSIGN_OR_RETURN(const std::vector<EntryId> ids, corpus_.EntriesWith(key));
  constexpr std::size_t kMostRemembered = 4'000'000;
  if (ids.empty() && absent_.size() < kMostRemembered) absent_.insert(key);
  for (const EntryId id : ids) {
    absl::StatusOr<Entry> entry = corpus_.Get(id);
    if (absl::IsInvalidArgument(entry.status())) continue;  // It has been removed.
    MINER_RETURN_IF_ERROR(entry.status());
    entries.push_back(*std::move(entry));
  }
  return entries;
}

absl::Status PrecedentFinder::AddMeetings(std::span<const Position> line, std::size_t ply,
                                          Shift shift, std::vector<Anticipation>& found) {
  MINER_ASSIGN_OR_RETURN(const std::vector<Entry> entries, EntriesWith(line[ply], shift));
  for (const Entry& entry : entries) {
    if (AsZugzwang(entry.game)) continue;
    if (auto meeting = Meeting(entry, line, ply, shift)) found.push_back(*std::move(meeting));
  }
  return absl::OkStatus();
}

absl::Status PrecedentFinder::AddMotifs(std::span<const Position> positions,
                                        std::span<const Move> line,
                                        std::vector<Anticipation>& found) {
  using Kind = Anticipation::Kind;
  for (std::size_t ply = 0; ply <= line.size(); ++ply) {
    const bool is_end = ply == line.size();
    const std::optional<PositionKey> key =
        is_end ? FinaleKey(positions[ply])
               : MechanismKey(positions.subspan(ply), line.subspan(ply));
    if (!key) continue;
    MINER_ASSIGN_OR_RETURN(const std::vector<Entry> entries, EntriesWith(*key));
    for (const Entry& entry : entries) {
      const std::vector<Motif> motifs = MotifsOf(entry.game);
      const auto same = std::ranges::find(motifs, *key, &Motif::key);
      if (same == motifs.end()) continue;
      const std::span<const Move> moves = line.subspan(ply, is_end ? 0 : kPliesOfMotif);
      found.push_back({is_end ? Kind::kSameFinale : Kind::kSameMechanism,
                       KnownStudyOf(entry),
                       {},
                       positions[ply],
                       entry.game.position(same->node),
                       static_cast<int>(ply),
                       static_cast<int>(moves.size()),
                       IsInSideLine(entry.game, same->node),
                       {moves.begin(), moves.end()}});
    }
  }
  return absl::OkStatus();
}

absl::StatusOr<std::vector<Anticipation>> PrecedentFinder::Anticipations(
    const Position& start, std::span<const Move> line) {
  const std::vector<Position> positions = PositionsAlong(start, line);
  std::vector<Anticipation> meetings;
  for (std::size_t ply = 0; ply < positions.size(); ++ply) {
    // Play with one man besides the kings is common property.
    const bool too_late = ply + Anticipation::kLeastSharedPlies >= positions.size();
    if (ply > 0 && (too_late || positions[ply].MenCount() <= 3)) break;
    MINER_RETURN_IF_ERROR(AddMeetings(positions, ply, {}, meetings));
    for (const Shift shift : ShiftsOf(positions[ply].board())) {
      MINER_RETURN_IF_ERROR(AddMeetings(positions, ply, shift, meetings));
    }
  }
  MINER_RETURN_IF_ERROR(AddMotifs(positions, line, meetings));
  std::stable_sort(meetings.begin(), meetings.end(), IsCloser);
  std::vector<Anticipation> closest;
  for (Anticipation& meeting : meetings) {
    if (closest.size() == Precedents::kMostAnticipations) break;
    const auto is_same = [&](const Anticipation& a) { return IsSameStudy(a.study, meeting.study); };
    if (std::none_of(closest.begin(), closest.end(), is_same))
      closest.push_back(std::move(meeting));
  }
  return closest;
}

absl::StatusOr<std::vector<ZugzwangPassage>> PrecedentFinder::Zugzwangs(
    std::span<const Position> line, const ZugzwangTest& is_zugzwang) {
  std::vector<ZugzwangPassage> passages;
  for (std::size_t ply = 0; ply < line.size(); ++ply) {
    ZugzwangPassage passage{static_cast<int>(ply), line[ply], std::nullopt};
    MINER_ASSIGN_OR_RETURN(const std::vector<Entry> entries, EntriesWith(line[ply], {}));
    for (const Entry& entry : entries) {
      if (passage.id || !AsZugzwang(entry.game) || line[ply].en_passant()) continue;
      for (const Game::Node node : {Game::kRoot, Game::NodeAt(1)}) {
        if (!TransformsBetween(line[ply], entry.game.position(node)).empty()) passage.id = entry.id;
      }
    }
    if (const auto number = BuiltInZugzwangs().Find(line[ply]); number && !passage.id)
      passage.id = BuiltInId(*number);
    bool is_passage = passage.id.has_value();
    if (is_zugzwang) {
      MINER_ASSIGN_OR_RETURN(is_passage, is_zugzwang(line[ply]));
    }
    if (is_passage) passages.push_back(passage);
  }
  return passages;
}

absl::StatusOr<Precedents> PrecedentFinder::Find(const Position& start, std::span<const Move> line,
                                                 const ZugzwangTest& is_zugzwang,
                                                 std::size_t look_alikes) {
  Precedents found;
  MINER_ASSIGN_OR_RETURN(found.anticipations, Anticipations(start, line));
  MINER_ASSIGN_OR_RETURN(found.zugzwangs, Zugzwangs(PositionsAlong(start, line), is_zugzwang));
  if (look_alikes == 0) return found;
  if (!features_) {
    MINER_ASSIGN_OR_RETURN(features_, FeatureMatrix::Load(corpus_));
  }
  found.compared = features_->size();
  std::vector<KnownStudy> named;
  for (const Anticipation& anticipation : found.anticipations) named.push_back(anticipation.study);
  for (const Neighbour& near : features_->Nearest(start, line, 3 * (look_alikes + named.size()))) {
    MINER_ASSIGN_OR_RETURN(const Entry entry, corpus_.Get(near.id));
    const KnownStudy study = KnownStudyOf(entry);
    const auto is_same = [&](const KnownStudy& other) { return IsSameStudy(study, other); };
    if (std::any_of(named.begin(), named.end(), is_same)) continue;
    named.push_back(study);
    found.look_alikes.push_back({study, near.distance});
    if (found.look_alikes.size() == look_alikes) break;
  }
  return found;
}

}  // namespace miner

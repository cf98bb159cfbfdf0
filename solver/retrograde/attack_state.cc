#include "solver/retrograde/attack_state.h"

#include <algorithm>
#include <cstring>

#include "platform/status.h"
#include "platform/threads/per_thread.h"
#include "solver/kernels/tile_records.h"
#include "solver/kernels/tile_sets.h"
#include "solver/retrograde/calendar_file.h"

namespace miner {
namespace {

// The state is a series of lists, each preceded by its length.
void AppendList(std::span<const std::uint64_t> list, WordBuffer& out) {
  out.Append(list.size());
  std::copy(list.begin(), list.end(), out.Extend(list.size()));
}

std::span<const std::uint64_t> TakeList(std::span<const std::uint64_t>& words) {
  const std::span list = words.subspan(1, words.front());
  words = words.subspan(1 + list.size());
  return list;
}

// Calls `visit(Tile&, legal)` for each tile of the block in each plane that holds anything yet.
template <typename Visit>
void ForEachPlaneTile(ByColor<Attack>& attacks, std::size_t block, Visit visit) {
  const Attack& either = attacks[Color::kWhite];
  for (std::size_t tile = block * kBlockTiles; tile < either.EndOf(block); ++tile) {
    const std::optional<Board> men = either.index.Men(tile, either.task.slice);
    const ByColor<Tile> legal_by_turn = LegalKingsByTurn(men);
    for (const Color to_move : kColors) {
      const Tile& legal = legal_by_turn[to_move];
      const Attack& own = attacks[to_move];
      const Attack& other = attacks[Opposite(to_move)];
      for (Tile* plane : {own.unwon, other.doomed, other.pending}) visit(plane[tile], legal);
      if (own.grade == Grade::kLesser) {
        for (Tile* plane : {own.not_fully_won, other.fully_lost}) visit(plane[tile], legal);
      }
      if (men && own.stalemates[to_move] != nullptr) visit(own.stalemates[to_move][tile], legal);
    }
  }
}

std::array<Calendar*, 4> CalendarsOf(BlockAgenda& agenda) {
  return {&agenda.exit_wins, &agenda.releases, &agenda.known_wins, &agenda.known_losses};
}

void SavePlanes(ByColor<Attack>& attacks, std::size_t block, WordBuffer& out) {
  constexpr std::size_t kMostPlanes = 12;
  auto& room = OfThisThread([] {
    return std::vector<std::uint64_t>(kBlockTiles * kMostPlanes * kLongestRecord / 8 + 2);
  });
  auto* const start = reinterpret_cast<std::uint8_t*>(room.data());
  std::uint8_t* end = start;
  ForEachPlaneTile(attacks, block, [&](const Tile& kings, const Tile& legal) {
    end = WriteRecord(kings, legal, end);
  });
  AppendList(
      std::span(room).first((static_cast<std::size_t>(end - start) + kRecordOverrun + 7) / 8), out);
}

void RestorePlanes(ByColor<Attack>& attacks, std::size_t block,
                   std::span<const std::uint64_t> list) {
  std::span records(reinterpret_cast<const std::uint8_t*>(list.data()), list.size_bytes());
  ForEachPlaneTile(attacks, block, [&](Tile& kings, const Tile& legal) {
    ReadRecord(records.data(), legal, kings);
    records = records.subspan(RecordLength(records).value_or(0));
  });
}

}  // namespace

void SaveBlock(ByColor<Attack>& attacks, const Stage& stage, std::size_t block, WordBuffer& out) {
  SavePlanes(attacks, block, out);
  for (const Color attacker : kColors) {
    for (const Calendar* calendar : CalendarsOf(attacks[attacker].agendas[block])) {
      out.Append(calendar->DayCount());
      calendar->ForEachDay([&](const PackedTiles& day) { AppendList(day.words(), out); });
    }
  }
  const Attack& attack = attacks[stage.attacker];
  const std::size_t first = block * kBlockTiles;
  AppendList(std::span(attack.won_words).subspan(first, attack.EndOf(block) - first), out);
  for (const PlyLosses& losses : attack.losses) {
    PackedTiles packed;
    for (std::size_t tile = first; tile < attack.EndOf(block); ++tile) {
      if (losses.words[tile] != 0)
        packed.Add(tile, losses.tiles[tile], Bitboard(losses.words[tile]));
    }
    AppendList(packed.words(), out);
  }
  for (const Frame& frame : attack.log.FramesOf(block)) {
    for (const std::uint64_t word : {frame.offset, frame.size, frame.checksum}) out.Append(word);
  }
}

absl::Status RestoreBlock(ByColor<Attack>& attacks, const Stage& stage, std::size_t block,
                          std::span<const std::uint64_t> words) {
  RestorePlanes(attacks, block, TakeList(words));
  const std::size_t first = block * kBlockTiles;
  for (const Color attacker : kColors) {
    Attack& attack = attacks[attacker];
    for (Calendar* calendar : CalendarsOf(attack.agendas[block])) {
      const auto days = static_cast<int>(words.front());
      words = words.subspan(1);
      for (Plies ply; ply < Plies(days); ply = ply.Next()) {
        PackedTiles::ForEachIn(TakeList(words), [&](std::size_t tile, PackedTile kings) {
          calendar->Add(ply, tile, kings.Unpacked(), kings.words);
        });
      }
    }
    if (CalendarFile* const file = attack.task.calendar_file)
      MINER_RETURN_IF_ERROR(file->KeepWithinBudget(attack.agendas[block]));
    for (std::size_t tile = first; tile < attack.EndOf(block); ++tile) {
      attack.unwon_words[tile] = attack.unwon[tile].WhiteKings().bits();
      attack.pending_words[tile] = attack.pending[tile].WhiteKings().bits();
    }
  }
  Attack& attack = attacks[stage.attacker];
  const std::span won_words = TakeList(words);
  std::copy(won_words.begin(), won_words.end(), &attack.won_words[first]);
  for (PlyLosses& losses : attack.losses) {
    PackedTiles::ForEachIn(TakeList(words), [&](std::size_t tile, PackedTile kings) {
      losses.tiles[tile] = kings.Unpacked();
      losses.words[tile] = kings.words.bits();
    });
  }
  std::vector<Frame> frames;
  for (; !words.empty(); words = words.subspan(3)) frames.push_back({words[0], words[1], words[2]});
  return attack.log.Adopt(block, std::move(frames));
}

}  // namespace miner

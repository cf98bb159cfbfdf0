// The games that make a page's diagrams playable.
#pragma once

#include <map>
#include <span>

#include "absl/container/flat_hash_map.h"
#include "chess/play/game.h"
#include "corpus/precedents/anticipation.h"

namespace miner {

// How many cards a page has unless more or fewer are asked for.
inline constexpr std::size_t kCardsShownUnasked = 1000;

struct PageGames {
  std::map<EntryId, Game> known = {};               // From the corpus.
  absl::flat_hash_map<Position, Game> played = {};  // From the tables, by the diagram.
};

absl::Status AddKnownStudies(Corpus& corpus, std::span<const Anticipation> anticipations,
                             PageGames& games);

}  // namespace miner

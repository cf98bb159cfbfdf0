#include "corpus/built_in.h"

#include "chess/zugzwangs/packed_zugzwangs.h"

namespace miner {
namespace {

// Far beyond any number that a file gives out.
constexpr std::size_t kFirstBuiltInId = 1'000'000'001;

}  // namespace

EntryId BuiltInId(std::size_t number) { return static_cast<EntryId>(kFirstBuiltInId + number); }

std::optional<Entry> BuiltInEntry(EntryId id) {
  if (id < BuiltInId(0) || id >= BuiltInId(BuiltInZugzwangs().size())) return std::nullopt;
  const Zugzwang zugzwang = BuiltInZugzwangs().At(static_cast<std::size_t>(id) - kFirstBuiltInId);
  return Entry{id, ToGame(zugzwang), std::string(kBuiltInOrigin), std::nullopt};
}

}  // namespace miner

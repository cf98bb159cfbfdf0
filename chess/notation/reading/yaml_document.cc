#include "chess/notation/reading/yaml_document.h"

#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/exceptions.h>
#include <yaml-cpp/parser.h>

#include <algorithm>
#include <bit>
#include <map>
#include <optional>
#include <sstream>
#include <utility>

#include "absl/strings/str_cat.h"
#include "chess/notation/spelling.h"
#include "chess/notation/text_input.h"

namespace miner {
namespace {

// yaml-cpp writes the escapes \_ and \N, a hard space and a line break, as single bytes among the
// UTF-8.
std::string WithEscapesMended(std::string text) {
  int pending = 0;  // Bytes of the current character.
  for (char& byte : text) {
    const int ones = std::countl_one(static_cast<unsigned char>(byte));
    if (ones == 1 && pending == 0) byte = ' ';
    pending = std::max((ones == 1 ? pending : ones) - 1, 0);
  }
  return ToUtf8(std::move(text));
}

// yaml-cpp can only be stopped by an exception.
class YamlFlattener : public YAML::EventHandler {
 public:
  explicit YamlFlattener(std::vector<YamlText>& texts) : texts_(texts) {}

  void OnDocumentStart(const YAML::Mark& mark) override {
    if (std::exchange(has_begun_, true)) throw YAML::Exception(mark, "text follows the entry");
  }
  void OnDocumentEnd() override {}

  void OnNull(const YAML::Mark& mark, YAML::anchor_t anchor) override {
    OnScalar(mark, "", anchor, "");
  }

  void OnScalar(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                const std::string& value) override {
    if (AwaitsKey()) {
      open_.back().key = WithEscapesMended(value);
      return;
    }
    const Anchored anchored{texts_.size(), texts_.size() + (value.empty() ? 0 : 1), Path().size()};
    Add(mark, Path(), WithEscapesMended(value));
    EndValue(anchor, anchored);
  }

  void OnAlias(const YAML::Mark& mark, YAML::anchor_t anchor) override {
    const auto found = anchors_.find(anchor);
    if (AwaitsKey() || found == anchors_.end()) {
      throw YAML::Exception(mark, "an alias may only repeat a value that has ended");
    }
    const Anchored anchored = found->second;
    Add(mark, "", "");
    for (std::size_t i = anchored.begin; i < anchored.end; ++i) {
      Add(mark, Path() + texts_[i].path.substr(anchored.path_size), texts_[i].text);
    }
    EndValue(YAML::NullAnchor, {});
  }

  void OnSequenceStart(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                       YAML::EmitterStyle::value /*style*/) override {
    Open(mark, anchor, false);
  }
  void OnMapStart(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                  YAML::EmitterStyle::value /*style*/) override {
    Open(mark, anchor, true);
  }
  void OnSequenceEnd() override { Close(); }
  void OnMapEnd() override { Close(); }

 private:
  // A range of texts, and how much of their paths leads to the anchor.
  struct Anchored {
    std::size_t begin = 0, end = 0, path_size = 0;
  };

  struct Collection {
    bool is_map;
    std::string path;
    YAML::anchor_t anchor;
    std::size_t begin;
    std::optional<std::string> key = {};
  };

  [[nodiscard]] bool AwaitsKey() const {
    return !open_.empty() && open_.back().is_map && !open_.back().key;
  }

  [[nodiscard]] std::string Path() const {
    if (open_.empty()) return "";
    const Collection& parent = open_.back();
    return parent.is_map ? absl::StrCat(parent.path, parent.path.empty() ? "" : "/", *parent.key)
                         : parent.path;
  }

  void Add(const YAML::Mark& mark, std::string path, std::string text) {
    bytes_ += path.size() + text.size();
    if (++values_ > YamlDocument::kMostValues || bytes_ > YamlDocument::kMostBytes) {
      throw YAML::Exception(
          mark,
          absl::StrCat("an entry may hold at most ", YamlDocument::kMostValues, " values and ",
                       YamlDocument::kMostBytes, " bytes, with its aliases written out"));
    }
    if (!text.empty()) texts_.push_back({std::move(path), std::move(text)});
  }

  void Open(const YAML::Mark& mark, YAML::anchor_t anchor, bool is_map) {
    if (AwaitsKey()) throw YAML::Exception(mark, "a key must be a text");
    if (open_.size() == YamlDocument::kDeepestNesting) {
      throw YAML::Exception(
          mark, absl::StrCat("an entry may nest at most ", YamlDocument::kDeepestNesting, " deep"));
    }
    Add(mark, Path(), "");
    open_.push_back({is_map, Path(), anchor, texts_.size()});
  }

  void Close() {
    const Collection closed = std::move(open_.back());
    open_.pop_back();
    EndValue(closed.anchor, {closed.begin, texts_.size(), closed.path.size()});
  }

  void EndValue(YAML::anchor_t anchor, const Anchored& anchored) {
    if (anchor != YAML::NullAnchor) anchors_[anchor] = anchored;
    if (!open_.empty()) open_.back().key.reset();
  }

  std::vector<YamlText>& texts_;
  std::vector<Collection> open_;
  std::map<YAML::anchor_t, Anchored> anchors_;
  std::size_t values_ = 0;
  std::size_t bytes_ = 0;
  bool has_begun_ = false;
};

}  // namespace

YamlDocument ParseYaml(const std::string& text) {
  YamlDocument document;
  if (text.size() > YamlDocument::kMostBytes) {
    document.fault = absl::StrCat("an entry may take at most ", YamlDocument::kMostBytes, " bytes");
    return document;
  }
  std::istringstream stream(text);
  YamlFlattener flattener(document.texts);
  try {
    YAML::Parser parser(stream);
    while (parser.HandleNextDocument(flattener)) {
    }
  } catch (const YAML::Exception& error) {
    document.fault = "the YAML cannot be read: " + SingleSpaced(ToUtf8(error.msg));
    document.fault_line = static_cast<std::size_t>(std::max(error.mark.line, 0));
  }
  return document;
}

}  // namespace miner

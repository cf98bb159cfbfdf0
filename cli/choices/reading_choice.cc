#include "cli/choices/reading_choice.h"
#include "workbench/requests/study_fields.h"

namespace miner {

void DeclareEncodingOption(Options& options, ReadingOptions& reading) {
  DeclareEncoding(options, reading);
  reading.encoding_setting = OptionName(options.fields().back().name);
}

void DeclareReading(Options& options, ReadingOptions& reading) {
  DeclareEncodingOption(options, reading);
  DeclareLanguage(options, reading);
  reading.language_setting = OptionName(options.fields().back().name);
}

}  // namespace miner

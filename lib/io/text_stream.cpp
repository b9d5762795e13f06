#include "pegwise/io/text_stream.hpp"

#include <algorithm>
#include <cerrno>
#include <cstring>

#include <fmt/format.h>

#include "pegwise/core/error.hpp"
#include "pegwise/core/text.hpp"

namespace pegwise::io {
namespace {

constexpr std::size_t stream_buffer_bytes = 4 << 20;

InputError read_failure(const std::string& path) {
  return InputError{fmt::format("cannot read {}: {}", in_quotes(path), std::strerror(errno))};
}

}  // namespace

TextStream::TextStream(std::string_view text) : window_(text) {
  if (window_.starts_with("\xEF\xBB\xBF")) skip(3);
}

TextStream::TextStream(const std::string& path, const Budget& budget)
    : path_(path), budget_(&budget), buffer_(std::make_unique_for_overwrite<char[]>(stream_buffer_bytes)) {
  if (path == "-") {
    file_ = {stdin, [](std::FILE*) { return 0; }};
  } else {
    file_ = {std::fopen(path.c_str(), "rb"), std::fclose};
  }
  if (!file_) throw read_failure(path);
  refill();
  if (window_.starts_with("\xFF\xFE") || window_.starts_with("\xFE\xFF"))
    throw InputError(fmt::format("{} is UTF-16; save it as UTF-8", in_quotes(path)));
  window_ = TextStream(window_).window_;
}

void TextStream::refill() {
  budget_->check();
  char* const first = buffer_.get();
  char* const fresh = std::copy(window_.begin(), window_.end(), first);
  char* const end = fresh + std::fread(fresh, 1, stream_buffer_bytes - window_.size(), file_.get());
  if (std::ferror(file_.get()) != 0) throw read_failure(path_);
  if (std::feof(file_.get()) != 0) file_.reset();
  window_ = {first, end};
  if (window_.find('\n') == std::string_view::npos) std::replace(fresh, end, '\r', '\n');  // old Mac files
}

}  // namespace pegwise::io

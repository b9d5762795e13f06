// Containers whose memory counts against a budget. All that grows with a search lives in one of these.
#pragma once

#include <cstddef>
#include <span>
#include <type_traits>
#include <utility>
#include <vector>

#include "pegwise/core/budget.hpp"

namespace pegwise {

/// Zeroed memory on a cache-line boundary. Large pieces come straight from the kernel, on huge pages.
void* allocate_zeroed(Budget& budget, std::size_t count, std::size_t size);
void deallocate_zeroed(Budget& budget, void* memory, std::size_t bytes);

/// A fixed array of zeroed values.
template <class T>
  requires std::is_trivially_copyable_v<T>
class Buffer {
 public:
  Buffer() = default;
  Buffer(Budget& budget, std::size_t size)
      : budget_(&budget), values_(static_cast<T*>(allocate_zeroed(budget, size, sizeof(T))), size) {}
  Buffer(Buffer&& other) noexcept
      : budget_(std::exchange(other.budget_, nullptr)), values_(std::exchange(other.values_, {})) {}
  Buffer& operator=(Buffer other) noexcept {
    std::swap(budget_, other.budget_);
    std::swap(values_, other.values_);
    return *this;
  }
  ~Buffer() {
    if (budget_ != nullptr) deallocate_zeroed(*budget_, static_cast<void*>(data()), values_.size_bytes());
  }

  T& operator[](std::size_t index) const { return values_[index]; }
  T* data() const { return values_.data(); }
  std::size_t size() const { return values_.size(); }
  T* begin() const { return data(); }
  T* end() const { return data() + size(); }

 private:
  Budget* budget_ = nullptr;
  std::span<T> values_;
};

/// For standard containers. It converts from a budget: `Vector<int> values(budget);`.
template <class T>
struct Allocator {
  using value_type = T;
  using propagate_on_container_move_assignment = std::true_type;
  using propagate_on_container_swap = std::true_type;

  Allocator(Budget& charged) : budget(&charged) {}
  template <class U>
  Allocator(const Allocator<U>& other) : budget(other.budget) {}

  // NOLINTBEGIN(bugprone-sizeof-expression): T may well be a pointer
  T* allocate(std::size_t count) { return static_cast<T*>(allocate_zeroed(*budget, count, sizeof(T))); }
  void deallocate(T* values, std::size_t count) {
    deallocate_zeroed(*budget, static_cast<void*>(values), count * sizeof(T));
  }
  // NOLINTEND(bugprone-sizeof-expression)
  bool operator==(const Allocator&) const = default;

  Budget* budget;
};

template <class T>
using Vector = std::vector<T, Allocator<T>>;

}  // namespace pegwise

#pragma once

#include <chrono>
#include <condition_variable>
#include <cstdint>
#include <mutex>
#include <thread>

namespace pegwise {

/// Lets many threads share a few seats, first come first served. A thread gives way after each short slice,
/// so a hopeless solver never keeps a quick one waiting.
class Turns {
 public:
  explicit Turns(int seats) : admitted_(seats) {}

  /// Holds a seat, apart from its waits in `give_way`.
  class Seat {
   public:
    explicit Seat(Turns& turns);
    Seat(const Seat&) = delete;
    Seat& operator=(const Seat&) = delete;
    ~Seat();

    /// Goes to the back of the queue if the slice is over. Does nothing on any thread but the seat's own.
    void give_way();

    double seconds_held() const;

   private:
    using Clock = std::chrono::steady_clock;

    Turns& turns_;
    std::thread::id owner_ = std::this_thread::get_id();
    Clock::time_point since_;
    Clock::duration held_{};
  };

 private:
  void enter();
  void leave();

  std::mutex mutex_;
  std::condition_variable changed_;
  std::uint64_t tickets_ = 0;
  std::uint64_t admitted_;  // tickets below this number have had a seat
};

}  // namespace pegwise

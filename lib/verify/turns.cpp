#include "pegwise/verify/turns.hpp"

namespace pegwise {

void Turns::enter() {
  std::unique_lock lock(mutex_);
  changed_.wait(lock, [this, ticket = tickets_++] { return ticket < admitted_; });
}

void Turns::leave() {
  const std::scoped_lock lock(mutex_);
  ++admitted_;
  changed_.notify_all();
}

Turns::Seat::Seat(Turns& turns) : turns_(turns) {
  turns_.enter();
  since_ = Clock::now();
}

Turns::Seat::~Seat() { turns_.leave(); }

void Turns::Seat::give_way() {
  constexpr std::chrono::milliseconds slice(20);  // long enough to refill the caches many times over
  if (std::this_thread::get_id() != owner_ || Clock::now() - since_ < slice) return;
  held_ += Clock::now() - since_;
  turns_.leave();
  turns_.enter();
  since_ = Clock::now();
}

double Turns::Seat::seconds_held() const {
  return std::chrono::duration<double>(held_ + (Clock::now() - since_)).count();
}

}  // namespace pegwise

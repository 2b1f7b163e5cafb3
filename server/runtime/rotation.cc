#include "runtime/rotation.h"

#include <utility>

namespace wend {

size_t Rotation::CountIn(Lane lane) const {
  const auto place = queues_.find(lane);
  return place == queues_.end() ? 0 : place->second.size();
}

void Rotation::Push(Lane lane, Waiter waiter) {
  const auto [place, added] = queues_.try_emplace(lane);
  if (added) order_.push_back(lane);
  Queue& queue = place->second;
  (waiter.wake ? queue.paused : queue.fresh).push_back(std::move(waiter));
}

Rotation::Waiter Rotation::Pop() {
  const auto place = queues_.find(order_.front());
  order_.pop_front();
  Queue& queue = place->second;
  const bool may_begin = !queue.began_one && queue.paused.size() < kMostPaused;
  queue.began_one = queue.paused.empty() || (may_begin && !queue.fresh.empty());
  std::deque<Waiter>& waiters = queue.began_one ? queue.fresh : queue.paused;
  Waiter next = std::move(waiters.front());
  waiters.pop_front();
  if (queue.size() == 0) {
    queues_.erase(place);
  } else {
    order_.push_back(place->first);
  }
  return next;
}

void Rotation::PassOver(Lane lane) {
  if (order_.front() != lane) return;
  order_.pop_front();
  order_.push_back(lane);
}

}  // namespace wend

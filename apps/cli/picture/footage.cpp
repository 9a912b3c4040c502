#include "picture/footage.hpp"

#include <algorithm>

namespace veer::cli {

const Pose* Actor::pose_at(std::uint64_t tick) const {
    if (poses.empty() || tick < poses.front().tick || tick >= gone_tick) return nullptr;
    const auto is_past = [tick](const Pose& pose) { return pose.tick <= tick; };
    return &*std::prev(std::partition_point(poses.begin(), poses.end(), is_past));
}

}  // namespace veer::cli

#pragma once

#include <cstddef>
#include <functional>

namespace deadfall {

// Calls `work` for every index below `count`, in no set order. Have each call write to a slot of its own and
// merge by index, so that results do not depend on the number of threads. An exception reaches the caller.
void parallel_for(std::size_t count, const std::function<void(std::size_t)>& work);

// Runs `work`, and every parallel_for within it, on `jobs` threads. 0 means one for each core.
void with_jobs(int jobs, const std::function<void()>& work);

}  // namespace deadfall

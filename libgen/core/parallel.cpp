#include "libgen/core/parallel.hpp"

#include <oneapi/tbb/global_control.h>
#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task_arena.h>

namespace deadfall {

void parallel_for(std::size_t count, const std::function<void(std::size_t)>& work) {
    // Isolation keeps a thread that waits here from starting an outer loop's work on top of its own, which would
    // share its thread-local scratch space.
    tbb::this_task_arena::isolate([&] { tbb::parallel_for(std::size_t{0}, count, work); });
}

void with_jobs(int jobs, const std::function<void()>& work) {
    if (jobs == 0) {
        work();
        return;
    }
    const tbb::global_control threads(tbb::global_control::max_allowed_parallelism, static_cast<std::size_t>(jobs));
    tbb::task_arena(jobs).execute(work);
}

}  // namespace deadfall

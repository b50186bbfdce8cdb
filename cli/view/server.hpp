#pragma once

#include <memory>
#include <optional>
#include <string>

#include "cli/view/subject.hpp"

namespace deadfall::cli {

// Serves one map's page on the loopback address. It answers from memory alone, and never opens a file.
//     /                        the page
//     /events                  its status, again at each save
//     /data/REVISION/SEED/NAME a resource of the latest good save
class ViewServer {
public:
    // Serves on threads of its own from now on. With no port it takes a free one. Throws Error if it cannot listen.
    ViewServer(std::string file, std::optional<int> port);
    ViewServer(const ViewServer&) = delete;
    ViewServer& operator=(const ViewServer&) = delete;
    ~ViewServer();

    [[nodiscard]] std::string address() const;
    void show(ViewSubject subject);
    // The last good map stays, under the error. Returns false if that error was showing already.
    bool show(const Error& error);

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace deadfall::cli

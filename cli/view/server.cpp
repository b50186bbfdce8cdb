#include "cli/view/server.hpp"

#include <fmt/core.h>
#include <httplib.h>
// On Windows it brings in windows.h, which makes macros of these two words.
#undef near
#undef far

#include <chrono>
#include <condition_variable>
#include <mutex>
#include <thread>
#include <utility>

#include "cli/view/page.hpp"
#include "libgen/core/limits.hpp"
#include "libgen/core/text.hpp"
#include "libgen/io/system.hpp"

namespace deadfall::cli {
namespace {

constexpr const char* loopback = "127.0.0.1";
// Each open page holds one for its events, and a few more while it loads.
constexpr std::size_t server_threads = 48;
// Only a write shows that a page has gone, and frees its thread.
constexpr std::chrono::seconds heartbeat{1};

namespace http_status {
constexpr int forbidden = 403;
constexpr int not_found = 404;
constexpr int method_not_allowed = 405;
constexpr int gone = 410;
constexpr int unprocessable = 422;
}  // namespace http_status

// Through a provider, since the library would otherwise spend seconds compressing it.
void answer(httplib::Response& response, std::string body, const char* type) {
    // The library takes a provider of no bytes for one of unknown length, and would call it for ever.
    if (body.empty()) return response.set_content("", type);
    const auto bytes = std::make_shared<const std::string>(std::move(body));
    response.set_content_provider(bytes->size(), type,
                                  [bytes](std::size_t offset, std::size_t length, httplib::DataSink& sink) {
                                      return sink.write(bytes->data() + offset, length);
                                  });
}

}  // namespace

struct ViewServer::State {
    // A page on another site can point a name of its own at this address, but cannot change the Host that it sends.
    httplib::Server::HandlerResponse screen(const httplib::Request& request, httplib::Response& response) const {
        const std::string host = request.get_header_value("Host");
        if (host != fmt::format("{}:{}", loopback, port) && host != fmt::format("localhost:{}", port)) {
            response.status = http_status::forbidden;
        } else if (request.method != "GET" || !request.ranges.empty()) {
            response.status = http_status::method_not_allowed;
        } else {
            return httplib::Server::HandlerResponse::Unhandled;
        }
        return httplib::Server::HandlerResponse::Handled;
    }

    void send_events(httplib::Response& response) {
        response.set_chunked_content_provider(
            "text/event-stream", [this, sent = std::string()](std::size_t /*offset*/, httplib::DataSink& sink) mutable {
                std::unique_lock lock(mutex);
                const bool is_news = changed.wait_for(lock, heartbeat, [&] { return status != sent; });
                sent = status;
                lock.unlock();
                const std::string event = is_news ? "data: " + sent + "\n\n" : ":\n\n";
                return sink.write(event.data(), event.size());
            });
    }

    void send_resource(const httplib::Request& request, httplib::Response& response) {
        std::unique_lock lock(mutex);
        const ViewSubject shown = subject;
        const bool is_latest = revision > 0 && request.matches[1] == std::to_string(revision);
        lock.unlock();
        const auto seed = static_cast<std::uint64_t>(parse_integer(request.matches[2].str()).value_or(0));
        if (!is_latest || seed > limits::largest_seed) {
            response.status = is_latest ? http_status::not_found : http_status::gone;
            return;
        }
        try {
            const std::shared_ptr<const PageData> page = shown.page_of(seed);
            const auto resource = page->resources.find(request.matches[3].str());
            if (resource != page->resources.end())
                return answer(response, resource->second(), "application/octet-stream");
            response.status = http_status::not_found;
        } catch (const Error& error) {
            response.status = http_status::unprocessable;
            answer(response, json_line(fault_json(error)), "application/json");
        }
    }

    // The caller holds the mutex. Returns whether the status is new.
    bool announce(const Error* error) {
        Json json = status_json(file, revision, 0, subject.has_seeds ? limits::largest_seed : 0);
        if (error != nullptr) json.set("fault", fault_json(*error));
        const bool is_news = std::exchange(status, json_line(json)) != json_line(json);
        changed.notify_all();
        return is_news;
    }

    std::string file;
    int port = 0;
    httplib::Server server;
    std::thread listener;

    std::mutex mutex;  // guards all that follows
    std::condition_variable changed;
    ViewSubject subject;
    std::uint64_t revision = 0;
    std::string status;
};

ViewServer::ViewServer(std::string file, std::optional<int> port) : state_(std::make_unique<State>()) {
    State& state = *state_;
    httplib::Server& server = state.server;
    state.file = std::move(file);
    server.new_task_queue = [] { return new httplib::ThreadPool(server_threads); };
    // The library's own options would let a second server share a port that is in use.
    server.set_socket_options([](socket_t socket) { os::keep_port_unshared(static_cast<std::intptr_t>(socket)); });
    server.set_keep_alive_timeout(1);
    server.set_tcp_nodelay(true);
    server.set_default_headers({{"Cache-Control", "no-store"},
                                {"X-Content-Type-Options", "nosniff"},
                                {"X-Frame-Options", "DENY"},
                                {"Cross-Origin-Resource-Policy", "same-origin"}});
    server.set_pre_routing_handler(
        [&state](const auto& request, auto& response) { return state.screen(request, response); });
    server.Get("/", [](const auto& /*request*/, auto& response) {
        answer(response, std::string(bundled_page()), "text/html; charset=utf-8");
    });
    server.Get("/events", [&state](const auto& /*request*/, auto& response) { state.send_events(response); });
    server.Get(R"(/data/(\d{1,16})/(\d{1,16})/([a-z0-9-]{1,32}))",
               [&state](const auto& request, auto& response) { state.send_resource(request, response); });

    state.port = port ? *port : server.bind_to_any_port(loopback);
    if (port ? !server.bind_to_port(loopback, *port) : state.port < 0) {
        throw Error(fmt::format("cannot listen on {}{}", loopback, port ? fmt::format(":{}", *port) : ""),
                    "another program may have that port; without --port, a free one is taken");
    }
    state.listener = std::thread([&server] { server.listen_after_bind(); });
}

ViewServer::~ViewServer() {
    // The library passes over a stop that comes before it has begun to listen.
    while (!state_->server.is_running()) std::this_thread::yield();
    state_->server.stop();
    state_->listener.join();
}

std::string ViewServer::address() const { return fmt::format("http://{}:{}/", loopback, state_->port); }

void ViewServer::show(ViewSubject subject) {
    const std::lock_guard lock(state_->mutex);
    state_->subject = std::move(subject);
    ++state_->revision;
    state_->announce(nullptr);
}

bool ViewServer::show(const Error& error) {
    const std::lock_guard lock(state_->mutex);
    return state_->announce(&error);
}

}  // namespace deadfall::cli

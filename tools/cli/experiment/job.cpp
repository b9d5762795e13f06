#include "pegwise/cli/experiment/job.hpp"

#include <array>
#include <cerrno>
#include <cstring>
#include <system_error>

#include <fmt/format.h>
#include <poll.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "pegwise/core/text.hpp"
#include "pegwise/io/descriptor.hpp"

namespace pegwise::cli {

/// Its standard input and output are a socket.
class Supervisor::Process {
 public:
  Process() : Process(make_sockets()) {}
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;
  ~Process() {
    shutdown(socket_.number(), SHUT_RDWR);
    waitpid(process_, nullptr, 0);
  }

  /// Sends the request, and returns the reply; none if the process has ended.
  std::string ask(std::string_view request, const std::function<void()>& on_wait) const {
    send(socket_.number(), request.data(), request.size(), MSG_NOSIGNAL);
    std::string reply;
    for (std::array<char, 4096> piece; !reply.ends_with('\0');) {
      if (pollfd readable{socket_.number(), POLLIN, 0}; poll(&readable, 1, 10) != 1) {
        on_wait();
      } else if (const ssize_t size = read(socket_.number(), piece.data(), piece.size()); size > 0) {
        reply.append(piece.data(), size);
      } else {
        return "";
      }
    }
    reply.pop_back();
    return reply;
  }

 private:
  static std::array<int, 2> make_sockets() {
    std::array<int, 2> ends{};
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0) {
      throw std::system_error(errno, std::generic_category(), "cannot start a process");
    }
    return ends;
  }

  explicit Process(std::array<int, 2> ends) : socket_(ends[0]) {
    const io::Descriptor far_end(ends[1]);
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, far_end.number(), STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, far_end.number(), STDOUT_FILENO);
    std::array<std::string, 3> words{"pegwise", "bench", "--supervise"};
    const std::array<char*, 4> pointers{words[0].data(), words[1].data(), words[2].data(), nullptr};
    const int error = posix_spawn(&process_, "/proc/self/exe", &actions, nullptr, pointers.data(), environ);
    posix_spawn_file_actions_destroy(&actions);
    if (error != 0) throw std::system_error(error, std::generic_category(), "cannot start a process");
  }

  io::Descriptor socket_;
  pid_t process_ = 0;
};

Supervisor::Supervisor() = default;
Supervisor::~Supervisor() = default;

JobEnd Supervisor::run(io::Json job, const Limits& limits, const std::function<void()>& on_wait) {
  if (limits.seconds) job["seconds"] = *limits.seconds;
  if (limits.bytes) job["bytes"] = *limits.bytes;
  std::unique_ptr<Process> process = idle_ ? std::move(idle_) : std::make_unique<Process>();
  const std::string reply = process->ask(io::json_line(job) + '\n', on_wait);

  // The solver's line, if it got that far, and then the supervisor's.
  const std::vector<std::string_view> lines = split(reply, "\n");
  const io::Json report = io::Json::parse(lines.empty() ? "" : lines.back(), nullptr, false);
  JobEnd end{.failure = {.status = Status::crashed, .reason = "the process that watched it ended early"}};
  if (!report.contains("wait_status")) return end;
  idle_ = std::move(process);
  end.failure.statistics.seconds = report.at("seconds");
  end.failure.statistics.peak_bytes = report.at("peak_bytes");
  if (const int status = report.at("wait_status"); report.contains("limit")) {
    end.failure.status = report.at("limit");
    end.failure.reason = report.at("reason");
  } else if (WIFSIGNALED(status)) {
    end.failure.reason =
        fmt::format("it ended on signal {} ({})", WTERMSIG(status), strsignal(WTERMSIG(status)));
  } else {
    end.exit_code = WEXITSTATUS(status);
    end.failure.reason = fmt::format("it exited with code {}", *end.exit_code);
    if (end.exit_code == 0 && lines.size() == 2) end.answer = io::Json::parse(lines.front());
  }
  return end;
}

}  // namespace pegwise::cli

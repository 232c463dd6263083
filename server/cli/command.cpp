#include "server/cli/command.hpp"

#include <CLI/CLI.hpp>

#include "common/error.hpp"
#include "common/text.hpp"

namespace formic {
namespace {

int complain(const std::exception& error, int status) {
    fmt::print(stderr, "formic: {}\n", printable(error.what()));
    return status;
}

const CLI::App& innermost(const CLI::App& app) {
    const auto chosen = app.get_subcommands();
    return chosen.empty() ? app : innermost(*chosen.front());
}

}  // namespace

Argument Argument::required() const { return Argument(*option_->required()); }

Argument Argument::shown_as(const std::string& placeholder) const { return Argument(*option_->type_name(placeholder)); }

Argument Argument::between(std::int64_t least, std::int64_t most) const {
    return Argument(*option_->check(CLI::Range(least, most).description("")));
}

Argument Argument::one_of(const std::vector<std::string>& choices) const {
    return Argument(*option_->check(CLI::IsMember(choices)));
}

Argument Argument::or_from(const std::string& environment_variable) const {
    return Argument(*option_->envname(environment_variable));
}

Argument Argument::excludes(Argument other) const { return Argument(*option_->excludes(other.option_)); }

Command Command::subcommand(const std::string& name, const std::string& summary) const {
    app_->require_subcommand(1);
    return Command(*app_->add_subcommand(name, summary)->require_subcommand(0, 0));
}

template <typename Value>
Argument Command::option(const std::string& name, Value& value, const std::string& help) const {
    CLI::Option* option = app_->add_option(name, value, help);
    return Argument(*option->allow_extra_args(option->get_positional() && option->get_allow_extra_args()));
}

template Argument Command::option(const std::string&, std::string&, const std::string&) const;
template Argument Command::option(const std::string&, std::int64_t&, const std::string&) const;
template Argument Command::option(const std::string&, double&, const std::string&) const;
template Argument Command::option(const std::string&, std::optional<std::string>&, const std::string&) const;
template Argument Command::option(const std::string&, std::optional<std::int64_t>&, const std::string&) const;
template Argument Command::option(const std::string&, std::optional<double>&, const std::string&) const;
template Argument Command::option(const std::string&, std::vector<std::string>&, const std::string&) const;

Argument Command::flag(const std::string& name, bool& value, const std::string& help) const {
    return Argument(*app_->add_flag(name, value, help));
}

void Command::footer(const std::string& text) const { app_->footer(text); }

void Command::on_run(std::function<void()> action) const { app_->final_callback(std::move(action)); }

int run_command_line(int argc, char** argv, void (*add_commands)(Command)) {
    CLI::App app("A tournament server for bots.", "formic");
    app.set_version_flag("--version", "formic " FORMIC_VERSION);
    add_commands(Command(app));
    try {
        app.parse(argc, argv);
        if (std::fflush(stdout) != 0 && errno != EPIPE) {
            throw Error("cannot write the result: {}", std::strerror(errno));
        }
        return 0;
    } catch (const CLI::Success& request) {
        return app.exit(request);
    } catch (const CLI::ParseError& error) {
        const auto unknown = innermost(app).remaining();
        const int status = unknown.empty() ? complain(error, 2) : complain(Error("unexpected '{}'", unknown[0]), 2);
        fmt::print(stderr, "\n{}", app.help());
        return status;
    } catch (const UsageError& error) {
        return complain(error, 2);
    } catch (const std::exception& error) {
        return complain(error, 1);
    }
}

}  // namespace formic

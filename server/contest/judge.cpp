#include "server/contest/judge.hpp"

#include <algorithm>

#include "common/text.hpp"
#include "server/contest/entries.hpp"
#include "server/log.hpp"
#include "server/submit/trial.hpp"

namespace formic {
namespace {

class Judge {
public:
    Judge(const Facilities& facilities, Arena& arena, db::SubmissionId id)
        : facilities_(facilities),
          arena_(arena),
          database_(facilities.databases.borrow()),
          submission_(*db::find_submission(*database_, id)) {}

    void run(const std::stop_token& stop) {
        try {
            const Contender player = build(stop);
            const TrialReport report = try_out(player, stop);
            note(describe(report.findings));
            if (report.passed()) return accept();
            refuse(std::ranges::find(report.findings, true, &Finding::fatal)->problem);
            discard_build();
        } catch (const BuildError& error) {
            const std::string_view message = error.what();
            const std::string_view cause = message.substr(0, message.find('\n'));
            if (!watched_build_) note(message.substr(cause.size()));
            refuse(cause);
        } catch (const std::exception& error) {
            if (stop.stop_requested()) return;
            log_error("a submission cannot be judged", {{"submission", submission_.id}, {"cause", error.what()}});
            refuse("the server failed, through no fault of the bot: tell the organiser, whose log has the cause");
        }
    }

private:
    using State = db::SubmissionState;

    Contender build(const std::stop_token& stop) {
        submission_.state = State::building;
        note("Looking at the files.");
        const SourceBot bot{submission_.version.source};
        if (!facilities_.builder.has(bot)) {
            facilities_.builder.keep(Source::unpack_as_kept(db::archive_of(*database_, bot.hash)));
        }
        const auto on_start = [this](std::string_view language) {
            watched_build_ = true;
            submission_.language = language;
            note(fmt::format("Building it as {}.", language));
        };
        const Build built = facilities_.builder.build(bot, on_start, {[this](auto lines) { note(lines); }, stop});
        submission_.language = built.language;
        if (!watched_build_) note(built.log);
        return {submission_.bot, {submission_.version.id, built.program}};
    }

    // Against a house bot, so that no rival's code has a say in the verdict; failing that, against itself.
    TrialReport try_out(const Contender& player, const std::stop_token& stop) {
        const auto& house = arena_.config().house;
        const Contender opponent =
            house.empty()
                ? player
                : arena_.player(*database_, *bot_named(*database_, submission_.arena, house[0]).current_version);
        submission_.state = State::trial;
        note("Playing a trial match.");
        return run_trial(facilities_.engine, {arena_.unrated_match(player, opponent), false}, stop);
    }

    void accept() {
        db::Transaction transaction(*database_);
        db::Bot bot = *db::find_bot(*database_, submission_.version.bot);
        // A later upload may have been quicker to build.
        const bool overtaken = bot.current_version > submission_.version.id;
        if (!overtaken) bot.current_version = submission_.version.id;
        db::update_bot(*database_, bot);
        list_entrants(*database_, submission_.arena, arena_.id());
        submission_.state = State::accepted;
        note(overtaken ? "Accepted, but a later version has taken over already." : "Accepted.");
        transaction.commit();
        arena_.refresh();
        announce();
    }

    void refuse(std::string_view reason) {
        submission_.state = State::refused;
        submission_.reason = printable(reason);
        note(fmt::format("Refused: {}", reason));
        announce();
    }

    void discard_build() {
        const std::string& hash = submission_.version.source;
        if (!db::is_source_in_use(*database_, hash)) facilities_.builder.discard_build({hash});
    }

    void note(std::string_view text) {
        while (text.starts_with('\n')) text.remove_prefix(1);
        while (text.ends_with('\n')) text.remove_suffix(1);
        db::update_submission(*database_, submission_, text.empty() ? "" : printable(text) + '\n');
    }

    void announce() const {
        log_info("a submission is judged", {{"arena", submission_.arena},
                                            {"bot", submission_.bot},
                                            {"version", submission_.version.number},
                                            {"state", name_of(submission_.state)}});
    }

    const Facilities& facilities_;
    Arena& arena_;
    DatabasePool::Loan database_;
    db::Submission submission_;
    bool watched_build_ = false;  // Then its output is in the log already.
};

}  // namespace

void judge_submission(const Facilities& facilities, Arena& arena, db::SubmissionId id, const std::stop_token& stop) {
    Judge(facilities, arena, id).run(stop);
}

}  // namespace formic

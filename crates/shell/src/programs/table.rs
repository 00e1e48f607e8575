//! The programs. The notation of the option strings is described in [`super::options`].
//!
//! An option that is left out is read both with and without a value, so a gap hides nothing,
//! unless the option's own value is a command.

use super::Role::{self, *};
use super::Program;
use crate::parser::Dialect;

const fn program(name: &'static str, role: Role, options: &'static str) -> Program {
    Program {
        name,
        role,
        options,
        operands: 0,
        number_is_optional: false,
        takes_assignments: false,
        has_shell: false,
        drops_dashes: false,
    }
}

const fn wrapper(name: &'static str, options: &'static str) -> Program {
    program(name, Wrapper, options)
}

const fn known(name: &'static str, role: Role) -> Program {
    program(name, role, "")
}

impl Program {
    const fn named(self, name: &'static str) -> Self {
        Self { name, ..self }
    }

    const fn after_operand(self) -> Self {
        Self { operands: 1, ..self }
    }

    const fn after_optional_number(self) -> Self {
        Self { operands: 1, number_is_optional: true, ..self }
    }

    const fn with_assignments(self) -> Self {
        Self { takes_assignments: true, ..self }
    }

    const fn with_shell(self) -> Self {
        Self { has_shell: true, ..self }
    }

    const fn dropping_dashes(self) -> Self {
        Self { drops_dashes: true, ..self }
    }
}

const ENV: Program = wrapper("env", "-|-i|--ignore-environment -0|--null -v|--debug -u|--unset= -C|--chdir= -P= \
    -a|--argv0= -S|--split-string=split --block-signal=? --default-signal=? --ignore-signal=? \
    --list-signal-handling").with_assignments();
const TIMEOUT: Program = wrapper("timeout", "-k|--kill-after= -s|--signal= -v|--verbose -f|--foreground \
    -p|--preserve-status").after_operand();
const XARGS: Program = wrapper("xargs", "-0|--null -a|--arg-file= -d|--delimiter= -E= -e|--eof=? -I|-J=slot \
    -i|--replace=?slot -L= -l|--max-lines=? -n|--max-args= -o|--open-tty -P|--max-procs= \
    -p|--interactive --process-slot-var= -r|--no-run-if-empty -s|--max-chars= --show-limits \
    -t|--verbose -x|--exit -R= -S=");
const FIND: Program = known("find", Finder(&["-exec", "-execdir", "-ok", "-okdir"]));
const FD: Program = known("fd", Finder(&["-x", "--exec", "-X", "--exec-batch"]));
const SU: Program = program("su", OptionsOnly, "-c|--command|--session-command=script -u|--user=exec -s|--shell=script \
    -|-l|--login -m|-p|--preserve-environment -w|--whitelist-environment= -g|--group= \
    -G|--supp-group= -f|--fast -P|--pty").with_shell();
const MAPFILE: Program = program("mapfile", OptionsOnly, "-C=script -c= -d= -n= -O= -s= -u= -t");

const NPM_OPTIONS: &str = "-c|--call=script --package= -w|--workspace= -ws|--workspaces -C|--prefix= -y|--yes \
    --no|--no-install -q|--quiet -s|--silent -g|--global --include-workspace-root --offline \
    --prefer-offline --prefer-online --ignore-existing --registry= --cache= --loglevel=";
const NPM_EXEC: Program = wrapper("exec", NPM_OPTIONS).with_shell().dropping_dashes();
const PNPM_OPTIONS: &str = "-c|--shell-mode:shell -C|--dir= -F|--filter= --package= -r|--recursive -s|--silent \
    -w|--workspace-root --parallel --resume-from= --report-summary --reporter= --allow-build=";
const PNPM_EXEC: Program = wrapper("exec", PNPM_OPTIONS).with_shell();
const YARN_EXEC: Program = wrapper("exec", "-p|--package= -q|--quiet -s|--silent --cwd=").with_shell();
const BUNX: Program = wrapper("bunx", "-p|--package= -b|--bun --silent --verbose --no-install");
const UV_OPTIONS: &str = "-w|--with= --with-editable= --with-requirements= --from= -p|--python= --project= \
    --directory= --package= --extra= --group= --no-group= --only-group= --env-file= --index= \
    --config-file= --cache-dir= --color= -q|--quiet -v|--verbose -n|--no-cache -m|--module \
    -s|--script -U|--upgrade --all-extras --all-groups --all-packages --dev --no-dev --no-sync \
    --no-project --locked --frozen --isolated --active --exact --offline --refresh";
const UV_RUN: Program = wrapper("run", UV_OPTIONS);
const POETRY_OPTIONS: &str = "-C|--directory= -P|--project= -q|--quiet -v|--verbose -n|--no-interaction --ansi \
    --no-ansi --no-plugins --no-cache";
const RUN: &[Program] = &[wrapper("run", "")];
const BUNDLE_EXEC: Program = wrapper("exec", "--keep-file-descriptors --gemfile=").with_shell();
const BUNDLE: Program = known("bundle", Subcommands(&[
    BUNDLE_EXEC, BUNDLE_EXEC.named("exe"), BUNDLE_EXEC.named("ex"), BUNDLE_EXEC.named("e"),
]));
const MISE_EXEC: Program = program("exec", WrapperAfterDashes, "-c|--command=script -C|--cd= -E|--env= -j|--jobs= --raw");
const NIX_DEVELOP: Program = program("develop", OptionsOnly, "-c|--command:command").with_shell();
const CONDA: Program = known("conda", Subcommands(&[wrapper("run", "-n|--name= -p|--prefix= -r|--root-prefix= --cwd= \
    -e|--env= -a|--attach= -v|--verbose --dev --debug-wrapper-scripts \
    -s|--no-capture-output|--live-stream --clean-env").with_shell()]));

pub(super) static PROGRAMS: &[Program] = &[
    // Shells, and the builtins that run text.
    known("bash", Shell(Dialect::Bash)),
    known("rbash", Shell(Dialect::Bash)),
    known("zsh", Shell(Dialect::Bash)),
    known("ksh", Shell(Dialect::Bash)),
    known("mksh", Shell(Dialect::Bash)),
    known("sh", Shell(Dialect::Unknown)),
    known("dash", Shell(Dialect::Unknown)),
    known("ash", Shell(Dialect::Unknown)),
    known("csh", Shell(Dialect::Unknown)),
    known("tcsh", Shell(Dialect::Unknown)),
    program("fish", OtherShell, "-c|--command=script -C|--init-command=script -d|--debug= -o|--debug-output= \
        -p|--profile= -f|--features= -i|--interactive -l|--login -N|--no-config -P|--private").with_shell(),
    known("eval", Eval),
    known("source", Source),
    known(".", Source),
    known("trap", Trap),
    known("alias", Alias),
    MAPFILE,
    MAPFILE.named("readarray"),
    program("compgen", OptionsOnly, "-C=script -W=words"),
    // Builtins that evaluate subscripts.
    known("let", Evaluates),
    known("declare", Evaluates),
    known("typeset", Evaluates),
    known("local", Evaluates),
    known("export", Evaluates),
    known("readonly", Evaluates),
    known("read", Evaluates),
    known("unset", Evaluates),
    known("wait", Evaluates),
    known("set", Evaluates),
    known("test", EvaluatesAfterV),
    known("[", EvaluatesAfterV),
    // What can carry text to a shell.
    known("echo", Echo),
    known("printf", Printf),
    known("cat", Copies),
    known("tee", Copies),
    known("head", Copies),
    known("tail", Copies),
    known("sort", Copies),
    known("uniq", Copies),
    known("grep", Copies),
    // Wrappers of the shell and the system.
    wrapper("command", "-p -v|-V:stop"),
    wrapper("builtin", ""),
    wrapper("exec", "-c -l -a="),
    wrapper("noglob", ""),
    wrapper("nohup", ""),
    wrapper("busybox", "--list|--list-full|--install:stop"),
    wrapper("toybox", ""),
    ENV,
    ENV.named("genv"),
    TIMEOUT,
    TIMEOUT.named("gtimeout"),
    XARGS,
    XARGS.named("gxargs"),
    FIND,
    FIND.named("gfind"),
    FD,
    FD.named("fdfind"),
    wrapper("nice", "-n|--adjustment= -0|-1|-2|-3|-4|-5|-6|-7|-8|-9"),
    wrapper("time", "-f|--format= -o|--output= -a|--append -p|--portability -q|--quiet -v|--verbose -l -h"),
    wrapper("flock", "-c|--command=script -s|--shared -x|-e|--exclusive -u|--unlock -n|--nb|--nonblock \
        -w|--wait|--timeout= -E|--conflict-exit-code= -o|--close -F|--no-fork --verbose").after_operand(),
    wrapper("taskset", "-a|--all-tasks -c|--cpu-list -p|--pid:stop").after_operand(),
    wrapper("chrt", "-b|--batch -d|--deadline -f|--fifo -i|--idle -o|--other -r|--rr -R|--reset-on-fork \
        -T|--sched-runtime= -P|--sched-period= -D|--sched-deadline= -a|--all-tasks -v|--verbose \
        -m|--max:stop -p|--pid:stop").after_optional_number(),
    wrapper("ionice", "-c|--class= -n|--classdata= -t|--ignore -p|--pid|-P|--pgid|-u|--uid:stop"),
    wrapper("prlimit", "-p|--pid= -o|--output= --noheadings --raw --verbose \
        -c|-d|-e|-f|-i|-l|-m|-n|-q|-r|-s|-t|-u|-v|-x|-y=?"),
    wrapper("stdbuf", "-i|--input= -o|--output= -e|--error="),
    wrapper("unbuffer", "-p"),
    wrapper("chronic", "-e -v"),
    wrapper("setsid", "-c|--ctty -f|--fork -w|--wait"),
    wrapper("arch", "-arch= -d= -e= -c -h -32 -64 -arm64 -arm64e -x86_64 -x86_64h -i386"),
    wrapper("caffeinate", "-d -i -m -s -u -t= -w="),
    wrapper("xvfb-run", "-a|--auto-servernum -e|--error-file= -f|--auth-file= -n|--server-num= \
        -l|--listen-tcp -p|--xauth-protocol= -s|--server-args= -w|--wait="),
    wrapper("systemd-run", "--user --system --scope -t|--pty -P|--pipe -q|--quiet --wait -G|--collect -u|--unit= \
        -p|--property= -E|--setenv= --uid= --gid= -S|--shell:shell"),
    program("watch", JoinsScript, "-x|--exec:exec -n|--interval= -q|--equexit= -d|--differences=? -b|--beep \
        -c|--color -C|--no-color -e|--errexit -g|--chgexit -p|--precise -r|--no-rerun \
        -t|--no-title -w|--no-wrap"),
    wrapper("script", "-c|--command=script -I|--log-in= -O|--log-out= -B|--log-io= -T|--log-timing= \
        -t|--timing=? -m|--logging-format= -E|--echo= -o|--output-limit= -a|--append -e|--return \
        -f|--flush -q|--quiet").after_operand().with_shell(),
    // Tracers.
    wrapper("strace", "-e= -E|--env= -p|--attach= -u|--user= -b|--detach-on= -I|--interruptible= -P|--trace-path= \
        -a|--columns= -o|--output= -s|--string-limit= -X= -O= -S= -U= -f|--follow-forks \
        -A|-c|-C|-d|-D|-i|-k|-n|-q|-r|-t|-T|-v|-w|-x|-y|-Y|-z|-Z"),
    wrapper("ltrace", "-a|--align= -A= -D|--debug= -e= -F= -l|--library= -n|--indent= -o|--output= -p= -s= -u= \
        -w= -x= -b|-c|-C|-f|-i|-L|-r|-S|-t|-T"),
    wrapper("valgrind", "-q|--quiet -v|--verbose -s -d"),
    // Another user, group, root or namespace.
    wrapper("sudo", "-u|--user= -g|--group= -C|--close-from= -D|--chdir= -p|--prompt= -R|--chroot= -r|--role= \
        -t|--type= -T|--command-timeout= -U|--other-user= -a|--auth-type= -c|--login-class= --host= \
        -A|--askpass -B|--bell -b|--background -E --preserve-env=? -H|--set-home \
        -k|--reset-timestamp -N|--no-update -n|--non-interactive -P|--preserve-groups -S|--stdin \
        -s|--shell:shell -i|--login:shell -l|--list:stop -v|--validate:stop -V|--version:stop \
        -K|--remove-timestamp:stop -e|--edit:stop").with_assignments(),
    wrapper("doas", "-u= -a= -n -s:shell -C:stop -L:stop"),
    wrapper("pkexec", "-u|--user= --disable-internal-agent --keep-cwd").with_shell(),
    wrapper("gosu", "").after_operand(),
    wrapper("su-exec", "").after_operand(),
    SU,
    SU.named("runuser"),
    program("sg", TakesScript, "- -c=script").after_operand().with_shell(),
    known("newgrp", OptionsOnly).with_shell(),
    wrapper("setpriv", "--ambient-caps= --inh-caps= --bounding-set= --ruid= --euid= --rgid= --egid= --reuid= \
        --regid= --groups= --securebits= --pdeathsig= --selinux-label= --apparmor-profile= \
        --nnp|--no-new-privs --clear-groups --keep-groups --init-groups --reset-env -d|--dump:stop"),
    wrapper("fakeroot", "-l|--lib= -f|--faked=script -i= -s= -b|--fd-base= -u|--unknown-is-real").with_shell(),
    wrapper("chroot", "--groups= --userspec= --skip-chdir -u= -g= -G=").after_operand().with_shell(),
    wrapper("unshare", "-m|-u|-i|-n|-p|-U|-C|-T --mount|--uts|--ipc|--net|--pid|--user|--cgroup|--time=? -f|--fork \
        -r|--map-root-user -c|--map-current-user --map-auto --keep-caps --kill-child=? \
        --mount-proc=? --map-user= --map-group= --map-users= --map-groups= --propagation= \
        --setgroups= -R|--root= -w|--wd= -S|--setuid= -G|--setgid= --monotonic= --boottime=").with_shell(),
    wrapper("nsenter", "-a|--all -t|--target= -m|--mount=? -u|--uts=? -i|--ipc=? -n|--net=? -p|--pid=? \
        -C|--cgroup=? -U|--user=? -T|--time=? -r|--root=? -w|--wd=? -W= -S|--setuid= -G|--setgid= \
        --preserve-credentials -F|--no-fork -Z|--follow-context").with_shell(),
    // Package and environment managers.
    wrapper("npx", "-c|--call=script -p|--package= -w|--workspace= -ws|--workspaces -y|--yes --no-install \
        -q|--quiet -s|--silent --offline --prefer-offline --prefer-online --ignore-existing \
        --prefix= --registry= --cache= --shell=").with_shell(),
    program("npm", Subcommands(&[NPM_EXEC, NPM_EXEC.named("exe"), NPM_EXEC.named("x")]), NPM_OPTIONS),
    program("pnpm", Subcommands(&[PNPM_EXEC, PNPM_EXEC.named("dlx")]), PNPM_OPTIONS),
    PNPM_EXEC.named("pnpx"),
    program("yarn", Subcommands(&[YARN_EXEC, YARN_EXEC.named("dlx")]), "--cwd= -s|--silent"),
    BUNX,
    known("bun", Subcommands(&[BUNX.named("x"), known("exec", JoinsScript)])),
    program("uv", Subcommands(&[UV_RUN, program("tool", Subcommands(&[UV_RUN]), UV_OPTIONS)]), UV_OPTIONS),
    UV_RUN.named("uvx"),
    program("poetry", Subcommands(&[wrapper("run", POETRY_OPTIONS)]), POETRY_OPTIONS),
    known("pipenv", Subcommands(RUN)),
    known("pipx", Subcommands(RUN)),
    known("pdm", Subcommands(RUN)),
    BUNDLE,
    BUNDLE.named("bundler"),
    known("direnv", Subcommands(&[wrapper("exec", "").after_operand()])),
    known("mise", Subcommands(&[MISE_EXEC, MISE_EXEC.named("x")])),
    program("nix-shell", OptionsOnly, "--run|--command=script --arg|--argstr|--option=2 -A|--attr= -I= \
        -p|--packages --pure").with_shell(),
    program("nix", Subcommands(&[NIX_DEVELOP, NIX_DEVELOP.named("shell")]), "--option|--arg|--argstr=2 \
        --extra-experimental-features= --experimental-features="),
    CONDA,
    CONDA.named("mamba"),
    CONDA.named("micromamba"),
];

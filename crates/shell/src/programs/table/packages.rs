//! Package and environment managers.

use super::*;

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

pub(super) const PROGRAMS: &[Program] = &[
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

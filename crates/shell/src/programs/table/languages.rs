use super::*;
use crate::parser::Dialect;

const fn shell(names: &'static str, dialect: Dialect) -> Program {
    tool(names, "-c|-s ; read", "+ -c|-s|-e|-u|-x|-n|-v|-i -l|--login -o|-O= --rcfile|--init-file=read --norc --noprofile")
        .acting(Shell(dialect)).until_operand(1)
}

pub(super) const PROGRAMS: &[Program] = &[
    shell("bash", Dialect::Bash),
    shell("rbash", Dialect::Bash),
    shell("zsh", Dialect::Bash),
    shell("ksh", Dialect::Bash),
    shell("mksh", Dialect::Bash),
    shell("sh", Dialect::Unknown),
    shell("dash", Dialect::Unknown),
    shell("ash", Dialect::Unknown),
    shell("csh", Dialect::Unknown),
    shell("tcsh", Dialect::Unknown),
    program("fish", OtherShell, "-c|--command=script -C|--init-command=script -d|--debug= -o|--debug-output= \
        -p|--profile= -f|--features= -i|--interactive -l|--login -N|--no-config -P|--private").with_shell()
        .taking("--command ; read").until_operand(1),
];

package io.github.xpusim.internal.cli;

import picocli.CommandLine.Command;

/** Only a name for its subcommands, one of which must be given. */
@Command(
    name = "trace",
    description = "Works with traces.",
    subcommands = {TraceImportCommand.class})
final class TraceCommand {}

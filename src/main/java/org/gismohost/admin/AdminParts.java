package org.gismohost.admin;

import java.nio.file.Path;
import org.gismohost.deploy.Deployer;
import org.gismohost.host.Host;
import org.gismohost.replay.Recorder;
import org.gismohost.runtime.Revisions;
import org.jspecify.annotations.Nullable;

/**
 * What the admin port shows and changes.
 *
 * @param recorder null if the host records nothing
 * @param data the data folder
 */
public record AdminParts(
    Host host,
    Deployer deployer,
    Revisions revisions,
    @Nullable Recorder recorder,
    Stopwatches stopwatches,
    Path data) {}

/**
 * Places with a fixed address, for Linux and macOS. Each row lists paths, split at white space. `~` is the home
 * folder, `$NAME` a variable or its default, and `+` a space. A row with no label makes exceptions.
 */
export type Rows = readonly (readonly [label: string | undefined, paths: string])[];

/** Where a tool keeps its files unless the variable moves them. All of these places count. */
export const DEFAULT_FOLDERS: Readonly<Record<string, string>> = {
  // On macOS a tool may keep to the first, or take either of the others.
  XDG_CONFIG_HOME: "~/.config:~/Library/Application Support:~/Library/Preferences",
  XDG_DATA_HOME: "~/.local/share:~/Library/Application Support",
  XDG_CACHE_HOME: "~/.cache:~/Library/Caches",
  XDG_STATE_HOME: "~/.local/state",
  CLAUDE_CONFIG_DIR: "~/.claude",
  CODEX_HOME: "~/.codex",
  CARGO_HOME: "~/.cargo",
  RUSTUP_HOME: "~/.rustup",
  GOPATH: "~/go",
  GRADLE_USER_HOME: "~/.gradle",
  GNUPGHOME: "~/.gnupg",
  DOCKER_CONFIG: "~/.docker",
  NVM_DIR: "~/.nvm",
  PYENV_ROOT: "~/.pyenv",
  ZDOTDIR: "~",
};

export const CREDENTIAL_PLACES: Rows = [
  ["an SSH key", "~/.ssh"],
  [undefined, "~/.ssh/config ~/.ssh/known_hosts ~/.ssh/known_hosts.old ~/.ssh/authorized_keys ~/.ssh/allowed_signers"],
  [
    "a private key",
    `$GNUPGHOME $XDG_CONFIG_HOME/sops/age $SOPS_AGE_KEY_FILE $SOPS_AGE_SSH_PRIVATE_KEY_FILE /etc/ssl/private
     /etc/wireguard ~/.foundry/keystores $XDG_CONFIG_HOME/solana/id.json $XDG_DATA_HOME/mkcert/rootCA-key.pem
     ~/.android/adbkey`,
  ],
  [
    "a cloud login",
    `~/.aws ~/.azure ~/.oci ~/.aliyun ~/.boto ~/.s3cfg ~/.gsutil ~/.passwd-s3fs ~/.mc/config.json ~/.databrickscfg
     $AWS_SHARED_CREDENTIALS_FILE $GOOGLE_APPLICATION_CREDENTIALS $CLOUDSDK_CONFIG $AZURE_CONFIG_DIR
     $XDG_CONFIG_HOME/gcloud $XDG_CONFIG_HOME/doctl $XDG_CONFIG_HOME/hcloud $XDG_CONFIG_HOME/rclone
     $XDG_CONFIG_HOME/linode-cli $XDG_CONFIG_HOME/scw $XDG_CONFIG_HOME/openstack $XDG_CONFIG_HOME/stripe
     $XDG_CONFIG_HOME/netlify $XDG_CONFIG_HOME/.wrangler/config $XDG_CONFIG_HOME/configstore/firebase-tools.json
     $XDG_DATA_HOME/com.vercel.cli ~/.wrangler/config ~/.cloudflared ~/.fly/config.yml ~/.railway/config.json
     ~/.supabase/access-token ~/.pulumi/credentials.json ~/.sentryclirc ~/.terraformrc
     ~/.terraform.d/credentials.tfrc.json ~/.snowflake ~/.snowsql/config ~/.dbt/profiles.yml $AWS_CONFIG_FILE
     $AWS_WEB_IDENTITY_TOKEN_FILE $RCLONE_CONFIG ~/.rclone.conf $TF_CLI_CONFIG_FILE ~/.tofurc $XDG_CONFIG_HOME/opentofu
     $XDG_CONFIG_HOME/snowflake ~/.netlify/config.json ~/.bluemix/config.json ~/.doppler/.doppler.yaml
     $XDG_CONFIG_HOME/ngrok ~/.ngrok2 ~/.expo/state.json $NETRC`,
  ],
  [
    "a cluster login",
    `~/.kube $KUBECONFIG ~/.talos/config $XDG_CONFIG_HOME/argocd /etc/kubernetes/admin.conf /etc/rancher/k3s/k3s.yaml
     /run/secrets /var/run/secrets`,
  ],
  [undefined, "~/.kube/cache"],
  [
    "a registry login",
    `~/.npmrc ~/.yarnrc ~/.yarnrc.yml ~/.pypirc $NPM_CONFIG_USERCONFIG $DOCKER_CONFIG/config.json ~/.dockercfg
     $CARGO_HOME/credentials $CARGO_HOME/credentials.toml ~/.gem/credentials $XDG_DATA_HOME/gem/credentials
     ~/.bundle/config ~/.m2/settings.xml ~/.m2/settings-security.xml $GRADLE_USER_HOME/gradle.properties
     ~/.composer/auth.json $XDG_CONFIG_HOME/composer/auth.json ~/.nuget/NuGet/NuGet.Config ~/.hex/hex.config
     $XDG_CONFIG_HOME/containers/auth.json $XDG_RUNTIME_DIR/containers/auth.json $XDG_CONFIG_HOME/helm/registry
     $XDG_CONFIG_HOME/pypoetry/auth.toml $XDG_CONFIG_HOME/pnpm/rc $XDG_CONFIG_HOME/dart/pub-credentials.json
     ~/.pub-cache/credentials.json $XDG_DATA_HOME/uv/credentials $XDG_CACHE_HOME/huggingface/token
     $XDG_CACHE_HOME/huggingface/stored_tokens ~/.huggingface/token ~/.kaggle/kaggle.json ~/.sbt/.credentials
     ~/.ivy2/.credentials $XDG_CONFIG_HOME/pnpm/auth.ini $XDG_CONFIG_HOME/helm/repositories.yaml
     $HELM_CONFIG_HOME/registry $HELM_CONFIG_HOME/repositories.yaml $HELM_REGISTRY_CONFIG $HELM_REPOSITORY_CONFIG
     $REGISTRY_AUTH_FILE $npm_config_userconfig $COMPOSER_HOME/auth.json $XDG_CONFIG_HOME/dart/pub-tokens.json
     $XDG_CONFIG_HOME/rebar3/hex.config $XDG_CONFIG_HOME/hex/hex.config ~/.stack/upload/credentials.json
     $XDG_CONFIG_HOME/NuGet/NuGet.Config $HF_HOME/token $HF_HOME/stored_tokens $HF_TOKEN_PATH
     $XDG_CONFIG_HOME/kaggle/kaggle.json`,
  ],
  [
    "a forge login",
    `$XDG_CONFIG_HOME/gh/hosts.yml $GH_CONFIG_DIR/hosts.yml $XDG_CONFIG_HOME/hub $XDG_CONFIG_HOME/glab-cli
     $XDG_CONFIG_HOME/tea $XDG_CONFIG_HOME/git/credentials $GLAB_CONFIG_DIR`,
  ],
  [
    "an agent's login",
    `$PI_CODING_AGENT_DIR/auth.json $PI_CODING_AGENT_DIR/oauth.json $PI_CODING_AGENT_DIR/mcp-auth.json
     $CLAUDE_CONFIG_DIR/.credentials.json ~/.claude.json $CODEX_HOME/auth.json $CODEX_HOME/.credentials.json
     ~/.gemini/oauth_creds.json ~/.gemini/mcp-oauth-tokens.json ~/.qwen/oauth_creds.json
     $XDG_DATA_HOME/opencode/auth.json $XDG_DATA_HOME/opencode/mcp-auth.json $XDG_CONFIG_HOME/github-copilot
     $XDG_CONFIG_HOME/cursor/auth.json $XDG_DATA_HOME/amp/secrets.json ~/.mcp-auth $CLAUDE_CONFIG_DIR/.claude.json
     ~/.claude.json.backup ~/.gemini/a2a-oauth-tokens.json ~/.gemini/gemini-credentials.json ~/.cursor/auth.json`,
  ],
  ["a database login", "~/.my.cnf ~/.mylogin.cnf ~/.pg_service.conf $PGPASSFILE $PGSERVICEFILE $MYSQL_TEST_LOGIN_FILE"],
  [
    "a password store",
    `~/Library/Keychains /Library/Keychains $XDG_DATA_HOME/keyrings $XDG_DATA_HOME/kwalletd ~/.password-store
     $XDG_DATA_HOME/python_keyring $XDG_CONFIG_HOME/op ~/.op $XDG_CONFIG_HOME/Bitwarden+CLI ~/.authinfo ~/.pki
     /etc/shadow /etc/shadow- /etc/gshadow /etc/gshadow- /etc/master.passwd /etc/krb5.keytab $PASSWORD_STORE_DIR
     $XDG_DATA_HOME/gopass ~/.passage`,
  ],
  [
    "a browser's saved logins",
    `~/.mozilla/firefox ~/.thunderbird ~/snap/firefox/common/.mozilla $XDG_CONFIG_HOME/google-chrome
     $XDG_CONFIG_HOME/chromium $XDG_CONFIG_HOME/BraveSoftware $XDG_CONFIG_HOME/microsoft-edge ~/Library/Cookies
     ~/Library/Safari ~/Library/Application+Support/Google/Chrome ~/Library/Application+Support/Firefox
     ~/Library/Application+Support/Microsoft+Edge ~/Library/Application+Support/Arc $XDG_CONFIG_HOME/mozilla/firefox
     $XDG_CONFIG_HOME/vivaldi ~/Library/Thunderbird`,
  ],
  [
    "shell history",
    `~/.bash_history $ZDOTDIR/.zsh_history ~/.zhistory ~/.histfile ~/.sh_history $HISTFILE ~/.zsh_sessions
     $XDG_DATA_HOME/fish/fish_history $XDG_DATA_HOME/atuin ~/.psql_history ~/.mysql_history ~/.rediscli_history
     ~/.python_history ~/.node_repl_history ~/.bash_sessions ~/.sqlite_history ~/.irb_history ~/.mariadb_history`,
  ],
];

export const PROTECTED_PLACES: Rows = [
  ["Pi's own folder", "$PI_CODING_AGENT_DIR"],
  [undefined, "$PI_CODING_AGENT_DIR/themes"],
  ["Pi's compile cache", "/tmp/jiti $TMPDIR/jiti /tmp/node-compile-cache $TMPDIR/node-compile-cache"],
  [
    "another agent's settings",
    `$CLAUDE_CONFIG_DIR/settings.json $CLAUDE_CONFIG_DIR/hooks $CLAUDE_CONFIG_DIR/plugins ~/.claude.json $CODEX_HOME
     $XDG_CONFIG_HOME/opencode $XDG_CONFIG_HOME/amp ~/.copilot /etc/claude-code /etc/codex /etc/gemini-cli
     /Library/Application+Support/ClaudeCode ~/Library/Application+Support/Claude $CLAUDE_CONFIG_DIR/session-env
     $CLAUDE_CONFIG_DIR/shell-snapshots`,
  ],
  [undefined, "$CODEX_HOME/worktrees"],
  [
    "a shell start-up file",
    `~/.profile ~/.bashrc ~/.bash_profile ~/.bash_login ~/.bash_logout ~/.bash_aliases ~/.bashrc.d $BASH_ENV
     $ZDOTDIR/.zshrc $ZDOTDIR/.zshenv $ZDOTDIR/.zprofile $ZDOTDIR/.zlogin $ZDOTDIR/.zlogout ~/.oh-my-zsh/custom
     ~/.kshrc ~/.cshrc ~/.tcshrc ~/.login ~/.xprofile ~/.xinitrc ~/.pam_environment $XDG_CONFIG_HOME/fish
     $XDG_CONFIG_HOME/nushell $XDG_CONFIG_HOME/powershell $XDG_CONFIG_HOME/environment.d $XDG_CONFIG_HOME/direnv
     $XDG_DATA_HOME/direnv $CARGO_HOME/env /etc/profile /etc/profile.d /etc/bash.bashrc /etc/bashrc /etc/zsh /etc/zshrc
     /etc/zshenv /etc/zprofile /etc/environment`,
  ],
  ["Git's settings", "~/.gitconfig $XDG_CONFIG_HOME/git /etc/gitconfig"],
  ["SSH's settings", "~/.ssh /etc/ssh"],
  ["the system's access rules", "/etc/sudoers /etc/sudoers.d /etc/pam.d /etc/passwd /etc/group /etc/ld.so.preload"],
  [
    "something that the system starts unprompted",
    `~/Library/LaunchAgents /Library/LaunchAgents /Library/LaunchDaemons $XDG_CONFIG_HOME/autostart
     $XDG_CONFIG_HOME/systemd /etc/systemd /etc/crontab /etc/cron.d /etc/cron.hourly /etc/cron.daily /var/spool/cron`,
  ],
];

/** Instructions and themes. A link to one from a protected folder does not protect it. */
export const ONLY_WORDS = /\.md$|\/(?:skills|prompts|themes)(?:\/|$)/i;

export const REFERENCE_PLACES = [
  // Skills
  `$PI_CODING_AGENT_DIR/skills $CLAUDE_CONFIG_DIR/skills $CLAUDE_CONFIG_DIR/plugins/cache $CODEX_HOME/skills
   $CODEX_HOME/plugins/cache $CLAUDE_CONFIG_DIR/plugins/marketplaces ~/.agents/skills ~/.gemini/skills ~/.cursor/skills
   ~/.copilot/skills $XDG_CONFIG_HOME/opencode/skills $XDG_CONFIG_HOME/agents/skills`,
  // Dependency caches
  `$CARGO_HOME/registry $CARGO_HOME/git/checkouts $GOPATH/pkg/mod $GOMODCACHE ~/.m2/repository ~/.ivy2/cache
   $GRADLE_USER_HOME/caches ~/.nuget/packages ~/.pub-cache/hosted ~/.hex/packages ~/.gem/ruby ~/.cabal/packages
   ~/.npm/_npx ~/.bun/install/cache ~/.yarn/berry/cache ~/.pnpm-store $XDG_DATA_HOME/pnpm/store ~/Library/pnpm/store
   $XDG_DATA_HOME/virtualenvs ~/.virtualenvs ~/.conan2/p ~/.julia/packages ~/.cocoapods/repos $XDG_CACHE_HOME/uv
   $XDG_CACHE_HOME/pip $XDG_CACHE_HOME/pypoetry $XDG_CACHE_HOME/yarn $XDG_CACHE_HOME/deno $XDG_CACHE_HOME/coursier
   $XDG_CACHE_HOME/composer $XDG_CACHE_HOME/zig ~/Library/Caches/org.swift.swiftpm`,
  // Toolchains
  `$RUSTUP_HOME/toolchains $GOROOT $JAVA_HOME $NVM_DIR/versions $PYENV_ROOT/versions ~/.rbenv/versions ~/.asdf/installs
   ~/.sdkman/candidates ~/.volta/tools ~/.ghcup/ghc $XDG_DATA_HOME/mise/installs $XDG_DATA_HOME/uv/python
   $XDG_DATA_HOME/fnm/node-versions /usr/include /usr/lib /usr/share /usr/local/include /usr/local/lib /usr/local/go
   /usr/local/Cellar /opt/homebrew/Cellar /opt/homebrew/include /opt/homebrew/lib /opt/homebrew/opt /nix/store
   /Library/Developer/CommandLineTools /Library/Java/JavaVirtualMachines /Applications/Xcode.app/Contents/Developer`,
  // Version managers' own scripts
  `$NVM_DIR/nvm.sh $NVM_DIR/bash_completion $NVM_DIR/alias $PYENV_ROOT/bin $PYENV_ROOT/shims ~/.rbenv/shims ~/.asdf/asdf.sh
   ~/.asdf/shims ~/.sdkman/bin $CARGO_HOME/env $CARGO_HOME/bin $GOPATH/bin $XDG_DATA_HOME/mise/shims`,
  // What the system says of itself
  `/etc/os-release /etc/lsb-release /etc/debian_version /etc/alpine-release /etc/redhat-release /etc/fedora-release
   /etc/centos-release /etc/system-release /etc/arch-release /etc/issue /etc/hosts /etc/hostname /etc/resolv.conf
   /run/systemd/resolve/stub-resolv.conf /run/systemd/resolve/resolv.conf /var/run/resolv.conf /etc/nsswitch.conf
   /etc/services /etc/protocols /etc/shells /etc/timezone /etc/localtime /var/db/timezone /etc/locale.conf /etc/locale.gen
   /etc/default/locale /etc/mime.types /etc/paths /etc/paths.d /etc/ld.so.conf /etc/ld.so.conf.d /etc/alternatives
   /etc/security/limits.conf /etc/fonts /.dockerenv /proc/cpuinfo /proc/meminfo /proc/version /proc/loadavg /proc/uptime
   /proc/stat /proc/swaps /proc/vmstat /proc/diskstats /proc/partitions /proc/filesystems /proc/pressure /proc/1/cgroup
   /proc/sys/fs /proc/sys/vm /proc/sys/kernel/osrelease /proc/sys/kernel/pid_max /proc/sys/net/core /sys/fs/cgroup
   /sys/devices/system/cpu /sys/kernel/mm /System/Library/CoreServices/SystemVersion.plist /System/Library/Fonts
   /lib /lib64 /usr/lib64`,
].join(" ");

export const SYSTEM_FOLDERS = `
  /bin /boot /dev /etc /lib /lib32 /lib64 /media /mnt /nix /nix/store /opt /proc /root /run /sbin /snap /srv /sys /usr
  /usr/bin /usr/lib /usr/lib64 /usr/local /usr/sbin /usr/share /var /var/lib /Applications /Library /System /Volumes
  /private /private/etc /private/var /opt/homebrew`;

export const DISK_DEVICE =
  /^\/dev\/(?:(?:[shv]|xv)d[a-z]+\d*|(?:nvme|mmcblk|r?disk|md|dm-|loop|nbd)\d\w*|(?:mapper|disk|md)\/.+|root|k?mem)$/;

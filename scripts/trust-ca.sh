#!/bin/sh
# Makes this machine or container trust a Soundstage CA. Safe to run again.
set -eu

usage() {
  cat <<'END'
Usage: trust-ca.sh URL | FILE     Install the CA, and print the variables that runtimes need
       trust-ca.sh --env ID URL   Install it, and print all that captures a shell in that environment
       trust-ca.sh --undo         Remove it

URL is a Soundstage server's, with or without /ca.pem. Apply what is printed with eval.
--env sends SOUNDSTAGE_API_KEY to the server; what it prints unsets that variable.
Works on Debian, Ubuntu, Alpine and Red Hat, as root.
END
}

fail() {
  echo "trust-ca.sh: $1" >&2
  exit "${2:-1}"
}

has() { command -v "$1" >/dev/null 2>&1; }

if has update-ca-trust; then
  anchor=/etc/pki/ca-trust/source/anchors/soundstage.crt
  bundle=/etc/pki/ca-trust/extracted/pem/tls-ca-bundle.pem
else
  anchor=/usr/local/share/ca-certificates/soundstage.crt
  bundle=/etc/ssl/certs/ca-certificates.crt
fi

# Prints what is at URL $1, sending header $2. It goes direct, since the proxy never leads to the management API.
download() {
  header=${2:-Accept: */*}
  if has curl; then
    printf '%s\n' "$header" | curl -fsS --noproxy '*' --retry 5 --retry-connrefused -H @- "$1"
  elif has wget; then
    env -u http_proxy -u https_proxy wget -qO- --header "$header" "$1"
  elif has python3; then
    HEADER=$header no_proxy='*' python3 -c 'import os, sys, urllib.request as r
sys.stdout.buffer.write(r.urlopen(r.Request(sys.argv[1], headers=dict([os.environ["HEADER"].split(": ", 1)]))).read())' "$1"
  elif has node; then
    HEADER=$header node -e 'fetch(process.argv[1], { headers: [process.env.HEADER.split(": ")] })
      .then(async (reply) => (reply.ok ? process.stdout.write(await reply.text()) : process.exit(1)))' "$1"
  else
    fail "downloading needs curl, wget, python3 or node; install one, or give a file"
  fi
}

# Brings the system's bundle into line with the anchor, be it there or not.
update_system() {
  if has update-ca-trust; then
    update-ca-trust extract >&2
  elif has update-ca-certificates; then
    update-ca-certificates >/dev/null
  else
    # A slim image has a bundle at most, and no tool to rebuild it.
    mkdir -p "${bundle%/*}"
    touch "$bundle"
    others=$(sed '/^# Soundstage CA$/,/^-----END CERTIFICATE-----$/d' "$bundle")
    {
      [ -z "$others" ] || printf '%s\n' "$others"
      [ ! -f "$anchor" ] || { echo "# Soundstage CA" && cat "$anchor"; }
    } >"$bundle"
  fi
}

# A Java that did not come from the system's packages keeps roots of its own.
java_store() { has keytool && keytool "$@" -cacerts -storepass changeit -alias soundstage >/dev/null 2>&1; }

remove_ca() {
  [ -f "$anchor" ] || return 0
  rm -f "$anchor" || fail "cannot remove $anchor; run this as root"
  # Debian's tool leaves its links to a file that is gone.
  for link in /etc/ssl/certs/*; do
    if [ -L "$link" ] && [ ! -e "$link" ]; then
      case $(readlink "$link") in *soundstage.*) rm -f "$link" ;; esac
    fi
  done
  update_system
  java_store -delete || true
}

install_ca() {
  case $1 in
    http://*.pem | https://*.pem) text=$(download "$1") ;;
    http://* | https://*) text=$(download "${1%/}/ca.pem") ;;
    *) text=$(cat "$1") ;;
  esac || fail "cannot read the CA from $1"
  pem=$(printf '%s\n' "$text" | tr -d '\r' | sed -n '/^-----BEGIN CERTIFICATE-----$/,/^-----END CERTIFICATE-----$/p')
  [ "$(printf '%s\n' "$pem" | grep -c '^-----END')" = 1 ] || fail "$1 does not hold exactly one PEM certificate"

  # With nothing to change, an ordinary user can run this for the variables.
  if [ -f "$anchor" ] && [ "$(cat "$anchor")" = "$pem" ] && grep -qsF -e "$(tail -n 3 "$anchor" | head -n 1)" "$bundle"; then
    return 0
  fi
  remove_ca
  umask 022
  { mkdir -p "${anchor%/*}" && printf '%s\n' "$pem" >"$anchor"; } 2>/dev/null || fail "cannot write $anchor; run this as root"
  update_system
  java_store -importcert -noprompt -file "$anchor" || true
  echo "Installed the Soundstage CA as $anchor" >&2
}

print_variables() {
  for name in SSL_CERT_FILE REQUESTS_CA_BUNDLE CURL_CA_BUNDLE GIT_SSL_CAINFO HTTPLIB2_CA_CERTS; do
    echo "export $name=$bundle"
  done
  for name in NODE_EXTRA_CA_CERTS DENO_CERT; do
    echo "export $name=$anchor"
  done
}

PATH=$PATH:/usr/sbin:/sbin
case $#:${1-} in
  1:-h | 1:--help) usage ;;
  1:--undo) remove_ca ;;
  3:--env)
    server=${3%/ca.pem}
    key=${SOUNDSTAGE_API_KEY:+X-API-Key: $SOUNDSTAGE_API_KEY}
    script=$(download "${server%/}/api/platform/env/$2/capture?format=sh" "$key") ||
      fail "cannot get environment $2 from $server; check its id and SOUNDSTAGE_API_KEY"
    # The script brings its own copy of the CA, so it works without root too.
    if [ "$(id -u)" = 0 ]; then install_ca "$server"; fi
    printf '%s\n' "$script"
    ;;
  1:[!-]*)
    install_ca "$1"
    print_variables
    ;;
  *)
    usage >&2
    exit 2
    ;;
esac

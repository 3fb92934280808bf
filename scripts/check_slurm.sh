#!/usr/bin/env bash
# Run the workflow on a one-node Slurm and locally, and check that the tables are the same.
#
#   sudo env PATH="$PATH" scripts/check_slurm.sh [FOLDER [ARGUMENTS OF snakemake]]
#
# Needs root, Debian's slurmctld, slurmd, slurm-client, munge and iproute2, and snakemake with the extra `slurm`.
# The cluster lives in namespaces of its own: it has no network, changes no file of the system, and ends with
# this script. Without arguments, it builds `all` on a small demo.
set -euo pipefail
project=$(cd "$(dirname "$0")/.." && pwd)

fail() {
    echo "Error: $*" >&2
    exit 1
}

if [[ $$ != 1 || -z ${DEA_IDS_IN_NAMESPACES:-} ]]; then
    [[ $EUID == 0 ]] || fail "Slurm's daemons need root."
    for program in slurmctld slurmd sbatch munged ip snakemake; do
        command -v $program >/dev/null || fail "$program is not installed. See docs/cluster.md."
    done
    DEA_IDS_IN_NAMESPACES=1 exec unshare --net --mount --pid --mount-proc --kill-child bash "$0" "$@"
fi
trap 'exit 130' INT TERM

folder=$(realpath -m "${1:-$(mktemp -d)}")
[[ -z $(ls -A "$folder" 2>/dev/null) ]] || fail "$folder is not empty. Name a new folder."
mkdir -p "$folder"/{local,slurm}
arguments=("${@:2}")
((${#arguments[@]})) || arguments=(all --configfile "$project/tests/small_demo.yaml")
cores=${CORES:-$(nproc)}

start_slurm() {
    ip link set lo up
    # Without an address besides 127.0.0.1, getaddrinfo gives Slurm none.
    ip address add 127.0.0.2/8 dev lo
    for private in /etc/slurm /etc/munge /run /var/lib/munge /var/log /var/spool; do
        mount -t tmpfs -o mode=755 tmpfs $private
    done
    mkdir /run/munge /var/log/munge /var/spool/slurm{ctl,}d
    (umask 077 && head -c 1024 /dev/urandom >/etc/munge/munge.key)
    cat >/etc/slurm/slurm.conf <<CONF
ClusterName=check
SlurmctldHost=$(hostname -s)(127.0.0.1)
SlurmUser=root
StateSaveLocation=/var/spool/slurmctld
SlurmdSpoolDir=/var/spool/slurmd
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
MpiDefault=none
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU_Memory
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
SlurmdParameters=config_overrides
SchedulerParameters=batch_sched_delay=0
MinJobAge=43200
NodeName=$(hostname -s) NodeAddr=127.0.0.1 CPUs=$cores RealMemory=$(awk '/MemTotal/ {print int($2 / 1024)}' /proc/meminfo)
PartitionName=check Nodes=ALL Default=YES MaxTime=INFINITE State=UP
CONF
    munged
    slurmctld -D >"$folder/slurmctld.log" 2>&1 &
    slurmd -D >"$folder/slurmd.log" 2>&1 &
    for _ in {1..60}; do
        [[ $(sinfo --noheader --format=%t 2>/dev/null) == idle ]] && return
        sleep 1
    done
    fail "Slurm did not start. Its logs are in $folder."
}

run() {
    echo "Running in $folder/$1; its log is $folder/$1.log."
    (cd "$folder/$1" && snakemake "${arguments[@]}" --snakefile "$project/Snakefile" "${@:2}") \
        >"$folder/$1.log" 2>&1 || fail "the $1 run failed:"$'\n'"$(tail -n 30 "$folder/$1.log")"
}

start_slurm
run slurm --profile "$project/profiles/slurm" --slurm-init-seconds-before-status-checks 2 --seconds-between-status-checks 2
completed=$(squeue --noheader --states=COMPLETED | wc -l)
((completed)) || fail "no job ran on Slurm."
run local --cores "$cores"
diff --recursive "$folder"/{local,slurm}/results/tables || fail "the tables differ."
tables=("$folder"/slurm/results/tables/*.csv)
echo "All ${#tables[@]} tables are the same, byte for byte. Slurm ran $completed jobs."

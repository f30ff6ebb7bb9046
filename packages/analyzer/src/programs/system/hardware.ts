import {
  attachedText,
  changeSystem,
  changesSystem,
  exec,
  harmless,
  many,
  means,
  path,
  program,
  remove,
  reports,
  unknown,
  valued,
  WORDS,
} from '../../spec/index.ts';
import { namesOf, type Reports, reportsOrActs } from './reporting-lines.ts';

const DEVICE_TOOLS: Reports = {
  cpupower: /^(frequency|idle)-info$/,
  efibootmgr: /^(-v)?$/,
  flashrom: /^-L$/,
  hwclock: /^(-r|--show)?$/,
  ipmitool: /^(sensor( list)?|sdr( list)?|sel list|fru|(chassis )?power status|chassis status|mc info)$/,
  rfkill: /^(list( \w+)?)?$/,
  'rocm-smi': /^((-a|--show\w+|--json|--csv)( |$))*$/,
  udevadm: /^info( (-[anq]|--(name|query|path)=[\w/:.-]+|[\w/:.][\w/:.-]*))*$/,
};

export const deviceTools = program(namesOf(DEVICE_TOOLS), {
  ...reportsOrActs(DEVICE_TOOLS, changesSystem('settings')),
  examples: { efibootmgr: [], 'ipmitool power off': [changeSystem('settings', 'power off')] },
});

export const inventories = program('lshw dmidecode', {
  ...reports(harmless('-businfo -json -numeric -q -quiet -sanitize -short -xml', '-c -C -class -s -string -t -type')),
  syntax: 'words',
  examples: { 'lshw -short -C disk': [] },
});

export const sensors = program('sensors', { ...reports(harmless('-A -f -j -u')), examples: { 'sensors -j': [] } });

export const sar = program('sar', {
  ...reports({ ...harmless('-A -b -B -d -p -q -r -R -S -u -v -w -W', '-e -n -P -s'), '-f': path('read') }),
  examples: { 'sar -u 1 3': [] },
});

export const numactl = program('numactl', {
  syntax: 'posix',
  options: harmless(
    '-H -l -s --hardware --localalloc --show',
    '-C -i -m -N --cpunodebind --interleave --membind --physcpubind',
  ),
  operands: WORDS,
  effects: ({ words }) => exec(words),
  examples: { 'numactl -H': [], 'numactl -N 0 rm a': [remove('a')] },
});

export const nvidiaSmi = program('nvidia-smi', {
  syntax: 'words',
  options: {
    ...harmless(
      '-L -m -q -u -x --list-gpus --query --xml-format',
      '-d -i -lms --display --format --id --query-compute-apps --query-gpu',
    ),
    '-l --loop': attachedText,
    '-f --filename': path('write'),
    '-r -rac -rgc --gpu-reset': means(changeSystem('settings', 'the GPU')),
    '-ac -c -e -lgc -mig -pl -pm --compute-mode --persistence-mode --power-limit': valued(() =>
      changeSystem('settings', 'the GPU'),
    ),
  },
  operands: { words: many(valued((word) => !/^(\d+|topo|dmon|pmon)$/.test(word.text) && unknown('subcommand', word))) },
  examples: {
    'nvidia-smi --query-gpu=name --format=csv': [],
    'nvidia-smi -pl 200': [changeSystem('settings', 'the GPU')],
  },
});

import type { Colour, Dash } from '../model/figure/figure';

/** The colours, as #rrggbb, and the sizes of one medium. */
export interface Theme {
  palette: string[];
  ink: string;
  muted: string;
  warning: string;
  /** The colour of a cell whose value is 0. */
  blank: string;
  /** The width of a normal line. Markers and dashes are multiples of it. */
  lineWidth: number;
  /** Of ticks, legends and end labels. */
  textSize: number;
  /** Of axis labels and panel titles. */
  labelSize: number;
}

/** The hues of Okabe and Ito, moved in lightness so that neighbours differ in greyscale too. */
const ON_LIGHT = {
  palette: ['#004f94', '#e8701a', '#008463', '#c46a9c', '#c98a00', '#3a9fd8', '#6b4a12'],
  ink: '#000000',
  muted: '#8c8c8c',
  warning: '#b5200d',
  blank: '#f7f7f7',
};

const ON_DARK = {
  palette: ['#4fa3f0', '#ff8a45', '#25c49a', '#e58fc0', '#f2c230', '#a5dcfa', '#bd9a66'],
  ink: '#f2f2f2',
  muted: '#8f8f8f',
  warning: '#ff7566',
  blank: '#262626',
};

export const PRINT: Theme = { ...ON_LIGHT, lineWidth: 1, textSize: 8, labelSize: 9 };

export function screenTheme(dark: boolean, highContrast: boolean): Theme {
  return {
    ...(dark ? ON_DARK : { ...ON_LIGHT, ink: '#1f1f1f' }),
    ...(highContrast && { muted: dark ? '#bdbdbd' : '#5c5c5c' }),
    lineWidth: highContrast ? 2 : 1.6,
    textSize: 12,
    labelSize: 13,
  };
}

export function colourOf(colour: Colour, theme: Theme): string {
  return typeof colour === 'number' ? theme.palette[colour % theme.palette.length] : theme[colour];
}

/** The colour that lies `share` of the way from one to the other. */
export function mix(from: string, to: string, share: number): string {
  const channels = [1, 3, 5].map((at) => {
    const [start, end] = [from, to].map((hex) => parseInt(hex.slice(at, at + 2), 16));
    return Math.round(start + share * (end - start));
  });
  return `#${channels.map((value) => value.toString(16).padStart(2, '0')).join('')}`;
}

/** In line widths, and in the order in which print hands them out. */
export const DASHES: Record<Dash, number[]> = {
  solid: [],
  dashed: [4, 2],
  'dash-dot': [5, 1.5, 1, 1.5],
  dotted: [1, 1.5],
  'long-dash': [8, 2],
  'dash-dot-dot': [4, 1.5, 1, 1.5, 1, 1.5],
};

/** Arimo has the widths of Arial and Helvetica, which journals ask for, and covers Greek. */
export const FONT_PACKAGE = '@expo-google-fonts/arimo';

export const FONT_FILES = {
  regular: '400Regular/Arimo_400Regular.ttf',
  italic: '400Regular_Italic/Arimo_400Regular_Italic.ttf',
};

/** The build copies them here, beside the bundles. */
export const FONT_FOLDER = 'fonts';

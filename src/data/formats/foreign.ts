/** Files of other programs that are not read, and how to get a table out of each. */
import { fileError } from '../file-error';

export const SIGNATURE_BYTES = 300;

interface Foreign {
  /** Tested on the first bytes once any gzip is undone, as Latin-1. */
  signature?: RegExp;
  /** For a format whose first bytes say too little. It counts only if they are not text. */
  extension?: RegExp;
  is: string;
  remedy: string;
}

const WRITE_CSV = '"data.csv", row.names = FALSE)';

/* eslint-disable no-control-regex -- signatures are bytes */
const FOREIGN: Foreign[] = [
  {
    signature: /^\xd0\xcf\x11\xe0/,
    is: 'an old Excel workbook (.xls), or one with a password',
    remedy: 'In Excel, save it as .xlsx without a password, or as CSV',
  },
  {
    signature: /^RD[XAB][23]\n/,
    extension: /\.(rdata|rda)$/i,
    is: 'an R workspace',
    remedy: `In R, load(file) and then write.csv(x, ${WRITE_CSV}`,
  },
  {
    signature: /^X\n\0\0\0[\x02\x03]|^A\n[23]\n\d{6}\n\d{6}\n/,
    extension: /\.rds$/i,
    is: 'an R object',
    remedy: `In R, write.csv(readRDS(file), ${WRITE_CSV}`,
  },
  {
    signature: /^MATLAB \d\.\d MAT-file/,
    extension: /\.mat$/i,
    is: 'a MATLAB file',
    remedy: 'In MATLAB, load it and writematrix(X, "data.csv"), or writetable for a table',
  },
  {
    signature: /^<stata_dta>/,
    extension: /\.dta$/i,
    is: 'a Stata data set',
    remedy: 'In Stata, use it and export delimited data.csv',
  },
  {
    signature: /^\$FL[23]@\(#\)/,
    is: 'an SPSS data set',
    remedy: `In SPSS, choose File, Export, CSV Data; or in R, write.csv(haven::read_sav(file), ${WRITE_CSV}`,
  },
  {
    signature: /^\0{12}\xc2\xea\x81\x60|^HEADER RECORD\*{7}LIB/,
    extension: /\.sas7bdat$/i,
    is: 'a SAS data set',
    remedy:
      'In SAS, use PROC EXPORT with DBMS=CSV; or in Python, pandas.read_sas(file).to_csv("data.csv")',
  },
  {
    signature: /^(ARROW1|FEA1)\0\0/,
    extension: /\.(feather|arrow)$/i,
    is: 'a Feather or Arrow file',
    remedy: 'In Python, pandas.read_feather(file).to_parquet("data.parquet")',
  },
  {
    signature: /^\x89HDF\r\n/,
    is: 'an HDF5 file',
    remedy: 'In Python, read the matrix with h5py and numpy.save("data.npy", X)',
  },
  {
    signature: /^\x80[\x02-\x05]/,
    is: 'a Python pickle',
    remedy: 'In Python, pandas.read_pickle(file).to_parquet("data.parquet")',
  },
  {
    signature: /^SQLite format 3\0/,
    is: 'an SQLite database',
    remedy: 'Export a table with sqlite3 -header -csv FILE "select * from TABLE" > data.csv',
  },
  {
    signature: /^\x6c\x1b\x01/,
    is: 'a PLINK .bed file',
    remedy: 'In PLINK, recode the genotypes as additive counts, which writes a .raw table',
  },
  {
    signature:
      /^BZh\d1AY&SY|^\xfd7zXZ\0|^\x28\xb5\x2f\xfd|^7z\xbc\xaf|^Rar!\x1a|^[^]{257}ustar[\0 ]/,
    is: 'an archive, or packed by something other than gzip',
    remedy: 'Unpack it, and open the table that it holds',
  },
];

const NOT_TEXT = /[\0-\x08\x0e-\x1a]/;
/* eslint-enable no-control-regex */

function foreignError(file: string, { is, remedy }: Foreign): Error {
  return fileError(file, 'binary-file', `this is ${is}, which cannot be read here. ${remedy}.`);
}

/** An extension comes first, since R may pack its files with bzip2 or xz. */
export function refuseForeign(file: string, start: string): void {
  const found =
    FOREIGN.find(({ extension }) => extension?.test(file) && NOT_TEXT.test(start)) ??
    FOREIGN.find(({ signature }) => signature?.test(start));
  if (found) {
    throw foreignError(file, found);
  }
}

/** For a zip archive that is no .xlsx workbook, given the names in it. */
export function archiveError(file: string, names: string[]): Error {
  if (names.some((name) => name.endsWith('.npy'))) {
    const remedy = 'In Python, numpy.save("X.npy", numpy.load(file)["X"]) for each array';
    return foreignError(file, { is: 'an archive of NumPy arrays (.npz)', remedy });
  }
  if (names.some((name) => /^(content\.xml|xl\/workbook\.bin|Index\/.*\.iwa)$/.test(name))) {
    const is = 'a spreadsheet in another format than .xlsx';
    return foreignError(file, { is, remedy: 'Save it as .xlsx or as CSV' });
  }
  const remedy = 'Unpack it, and open the table that it holds';
  return foreignError(file, { is: 'a zip archive', remedy });
}

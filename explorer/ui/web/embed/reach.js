// Whether other people could open a link.
import { copy } from "../files.js";
import { needsOf } from "../files/needs.js";
import { tr } from "../text/text.js";

const THIS_COMPUTER = /^((.+\.)?localhost|127(\.\d+){3}|0\.0\.0\.0|\[::1?\])$/;
const THIS_NETWORK = /^((10\.\d+|192\.168|172\.(1[6-9]|2\d|3[01]))(\.\d+){2}|.+\.local)$/;

/**
 * A sentence that says who cannot open an address, if someone cannot.
 * @param {string} address
 */
export function whoCannotOpen(address) {
  const { hostname, search } = new URL(address);
  if (needsOf(search).length) {
    return tr("This view is of your own file, which stays in this browser. Students cannot open it without that file. Share → Save as one HTML file gives a picture that they can.");
  }
  if (THIS_COMPUTER.test(hostname)) {
    return tr("The address {host} means this computer, so students cannot open it. Publish the explorer with “normball site”, and share from there.", { host: hostname });
  }
  if (THIS_NETWORK.test(hostname)) {
    return tr("Students can open the address {host} only on this network, and while the explorer is running.", { host: hostname });
  }
}

/**
 * @param {string} address
 * @param {import("../notices.js").Notices} notices
 */
export function copyLink(address, notices) {
  const warning = whoCannotOpen(address);
  const flash = (/** @type {string} */ copied) => (warning ? notices.show([`${copied} ${warning}`]) : notices.flash(copied));
  return copy(address, { flash, offer: notices.offer.bind(notices) });
}
